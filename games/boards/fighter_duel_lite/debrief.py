"""Fighter Duel Lite's debrief. With no dice in the fight, it has no luck to weigh."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from games.boards.contract import Context, Moment, without_undone
from games.boards.contract.debrief import Debrief, Picture, ScoreSheet
from games.boards.drawing.canvas import curve_through, own_spot
from games.boards.drawing.charts import Chart, Stroke
from games.boards.drawing.energy import energy_chart
from games.boards.drawing.tracks import Track, series_of
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.geometry import angle, at, centre
from games.boards.fighter_duel_lite.table.ground import ground
from games.boards.fighter_duel_lite.table.log import why_it_ended
from rules.core.hexes import Hex
from rules.fighter_duel_lite import events
from rules.fighter_duel_lite.board import FAST, MOST_ENERGY, TOP_STEP, Pose
from rules.fighter_duel_lite.flight import ENERGY_A_STEP
from rules.fighter_duel_lite.state import Fate, State
from rules.fighter_duel_lite.victory import ENGAGEMENT_POINTS

HEIGHT = 700
SCALE = 0.8
"""This scale leaves room for a fighter that has flown off the board."""
KEY = "Hollow mark: start. Dot: end of a round. Ring: a score, with its rounds. Starburst: knocked out."


class Score(NamedTuple):
    round: int
    side: int
    points: int
    reason: str
    place: Hex


def debrief(moments: Sequence[Moment]) -> Debrief:
    start, end = moments[0].state, moments[-1].state
    tracks, scores = _history(without_undone(moments))
    return Debrief(
        story=list(_story(end, scores)),
        sheets=[_sheet(start, end, side, scores) for side in (0, 1)],
        picture=_picture(end, tracks, scores),
        legend=[track.stroke for track in tracks],
        charts=[_energy(tracks), _heights(tracks), _speeds(tracks)],
    )


def _history(moments: Sequence[Moment]) -> tuple[list[Track[Pose]], list[Score]]:
    start: State = moments[0].state
    now, scores = start.round, []
    named = partial(wording.name, start.scenario)
    tracks = {each.id: _track(start, moments[-1].state, n) for n, each in enumerate(start.fighters)}

    def score(against: str, points: int, reason: str) -> None:
        track = tracks[against]
        scores.append(Score(now, 1 - track.stroke.side, points, reason, track.places[-1].hex))

    for event in (event for moment in moments[1:] for event in moment.events):
        match event:
            case events.RoundBegan(number):
                now = number
            case events.Flew(name, end=end):
                tracks[name].add(now, end, height=end.step, speed=end.energy)
            case events.Left(name, _, points):
                score(name, points, f"{named(name)} left the fight")
            case events.Damaged(name, target, deflection, points):
                score(
                    target, points, f"{named(name)} knocked out {named(target)} {wording.ATTACKS[deflection]}"
                )
            case events.Engaged(firers, target):
                who = wording.names(start.scenario, firers)
                score(target, ENGAGEMENT_POINTS, f"{who} hit {named(target)} from behind")
    return list(tracks.values()), scores


def _track(start: State, end: State, number: int) -> Track[Pose]:
    fighter, last = start.fighters[number], end.fighters[number]
    flight, pose, fate = start.scenario.flights[fighter.side], fighter.pose, last.fate or ""
    stroke = Stroke(wording.name(start.scenario, fighter.id), fighter.side, number, wording.skill(fighter))
    track = Track[Pose](stroke, flight.silhouette, angle(last.pose.heading), fate, fate == Fate.DAMAGED)
    return track.add(start.round - 1, pose, height=pose.step, speed=pose.energy)


def _story(end: State, scores: Sequence[Score]) -> Iterator[str]:
    if scores:
        first = scores[0]
        flight = wording.flight_name(end.scenario, first.side)
        yield f"The {flight} scored first, in round {first.round}, when {first.reason}."
    elif not any(end.points):
        yield "Neither flight scored." if end.ending else "Neither flight has scored."
    if end.ending:
        yield f"The game ended in round {end.round}: {why_it_ended(end.scenario, end.ending, end.active)}."


def _sheet(start: State, end: State, side: int, scores: Sequence[Score]) -> ScoreSheet:
    lines = [(each.points, f"Round {each.round}: {each.reason}") for each in scores if each.side == side]
    if earlier := start.points[side]:
        lines.insert(0, (earlier, "Scored before this game took up the position"))
    if head_start := end.scenario.head_starts[side]:
        lines.insert(0, (head_start, "Handicap"))
    size, left = len(end.scenario.flights[side].pilots), len(end.flight(side))
    return ScoreSheet(
        lines, end.points[side] + head_start, [f"{left} of {size} fighters still in the fight."]
    )


def _energy(tracks: Sequence[Track[Pose]]) -> Chart:
    return energy_chart(
        tracks,
        lambda step, energy: energy + ENERGY_A_STEP * step,
        f"Each line is the energy that a fighter holds as speed, plus {ENERGY_A_STEP} points for each step "
        "above the lowest. That is the rulebook’s rate.",
    )


def _heights(tracks: Sequence[Track[Pose]]) -> Chart:
    return Chart(
        "Height",
        "The step after each round.",
        series_of(tracks, "height"),
        low=-0.3,
        high=TOP_STEP + 0.3,
        guides=dict(enumerate(wording.STEPS)),
        format=lambda step: wording.STEPS[int(step)],
    )


def _speeds(tracks: Sequence[Track[Pose]]) -> Chart:
    return Chart(
        "Speed",
        f"The energy held as speed after each round. A fighter is fast from {FAST}.",
        series_of(tracks, "speed"),
        low=0,
        high=MOST_ENERGY + 0.5,
        guides={energy: str(energy) for energy in (1, 4, FAST, MOST_ENERGY)},
    )


def _picture(end: State, tracks: Sequence[Track[Pose]], scores: Sequence[Score]) -> Picture:
    def drawn(track: Track[Pose]) -> Context:
        points = [complex(*centre(pose.hex)) + own_spot(track.stroke, 7) for pose in track.places]
        sharing = [each for each in tracks if each.places[-1].hex == track.places[-1].hex]
        label_y = 38 + 17 * sharing.index(track)
        return {**track.drawn(points, curve_through(points)), "label_y": label_y}

    rounds: dict[Hex, dict[str, None]] = defaultdict(dict)
    for score in scores:
        rounds[score.place][str(score.round)] = None
    drawing = {
        "ground": ground(end),
        "placing": f"translate({Picture.width // 2} {HEIGHT // 2})scale({SCALE})",
        "tracks": [drawn(track) for track in tracks],
        "scores": [(at(place), ", ".join(numbers)) for place, numbers in rounds.items()],
    }
    description = " ".join(
        f"{track.stroke.label} {track.fate or 'ends'} in {wording.whereabouts(track.places[-1])}."
        for track in tracks
    )
    return Picture("boards/fighter_duel_lite/debrief_picture.svg", drawing, HEIGHT, description, KEY)
