"""Dogfight's debrief."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.boards.contract import Context, Moment, without_undone
from games.boards.contract.debrief import Chance, Debrief, Luck, Picture, Rolls, ScoreSheet, Shot
from games.boards.dogfight import par, wording
from games.boards.dogfight.geometry import HEIGHT, WIDTH, centre, placing
from games.boards.dogfight.table.ground import ground
from games.boards.dogfight.table.pieces import silhouette
from games.boards.drawing.aircraft import embedded
from games.boards.drawing.canvas import xy
from games.boards.drawing.charts import Chart, Stroke
from games.boards.drawing.hexmap import pair
from games.boards.drawing.tracks import Track, series_of
from games.boards.phrases import signed
from rules.dogfight import events, victory
from rules.dogfight.board import ROWS, Pose, row_name
from rules.dogfight.combat import FACES, Volley
from rules.dogfight.scenario import ESCORTS, INTERCEPTORS, Scenario
from rules.dogfight.state import TURNS, Phase, State

SCALE = 0.72
KEY = "As seen from the bombers. Hollow mark: start. Dot: end of a move. Ring: a hit was scored."


class Burst(NamedTuple):
    """One side's fire in one combat."""

    seq: int
    turn: int
    firer: int
    target: int
    volley: Volley
    die: int
    place: Pose

    @property
    def hits(self) -> int:
        return self.volley.hits(self.die)

    def chance_of(self, hits: int) -> float:
        return sum(self.volley.hits(die) == hits for die in FACES) / len(FACES)


Tracks = dict[int, Track[Pose]]


def debrief(moments: Sequence[Moment]) -> Debrief:
    start, end = moments[0].state, moments[-1].state
    scenario = end.scenario
    tracks, bursts = _history(without_undone(moments))
    by_side = [[each for each in bursts if scenario.units[each.firer].side == side] for side in (0, 1)]
    in_order = [tracks[unit] for unit in sorted(tracks)]
    return Debrief(
        story=list(_story(end)),
        sheets=[_sheet(start, end, side, by_side[side]) for side in (0, 1)],
        picture=_picture(end, tracks, bursts),
        legend=[track.stroke for track in in_order],
        charts=[_heights(in_order)] if tracks else [],
        shots=[_shot(scenario, burst) for burst in bursts],
        luck=[Luck([Rolls("Hits", [(1 - b.chance_of(0), b.hits > 0) for b in own])]) for own in by_side],
    )


def _history(moments: Sequence[Moment]) -> tuple[Tracks, list[Burst]]:
    start: State = moments[0].state
    scenario, turn, bursts = start.scenario, start.turn, []
    poses = {unit: pose for unit, pose in enumerate(start.poses) if pose}
    flights = [unit for unit in poses if not scenario.units[unit].station]
    tracks = {unit: _track(scenario, unit, turn - 1, poses[unit]) for unit in flights}
    for moment, event in ((each, event) for each in moments[1:] for event in each.events):
        match event:
            case events.TurnBegan(number):
                turn = number
            case events.Deployed(unit, pose):
                tracks[unit], poses[unit] = _track(scenario, unit, 0, pose), pose
            case events.Flew(unit, end=end):
                poses[unit] = end
                tracks[unit].add(turn, end, height=end.y)
            case events.Fought(combat, int(die)):
                place = poses[combat.enemy if combat.with_bombers else combat.unit]
                sides = ((combat.unit, combat.enemy, combat.fire), (combat.enemy, combat.unit, combat.reply))
                bursts += [
                    Burst(moment.seq, turn, a, b, volley, die, place) for a, b, volley in sides if volley
                ]
    return tracks, bursts


def _track(scenario: Scenario, unit: int, turn: int, start: Pose) -> Track[Pose]:
    each = scenario.units[unit]
    track = Track[Pose](Stroke(each.letter, each.side, unit, each.aircraft), silhouette(scenario, unit))
    return track.add(turn, start, height=start.y)


def _story(end: State) -> Iterator[str]:
    inflicted, suffered = victory.hits_inflicted(end)
    yield f"The interceptors scored {wording.hits(inflicted)} and took {suffered or 'none'}."
    if target := par.par_of(end.scenario):
        yield f"They finished with {par.verdict(end, target)}."
    if end.phase is Phase.FORFEITED:
        yield f"The bombers turned round in turn {end.turn}, which forfeits the game."
    elif end.over and end.marker == TURNS:
        yield f"The game ended after all {TURNS} turns."
    elif end.over:
        yield f"The game ended in turn {end.turn}, when the last interceptor left."


def _sheet(start: State, end: State, side: int, bursts: Sequence[Burst]) -> ScoreSheet:
    scenario, total = end.scenario, victory.scores(end)[side]
    lines: list[tuple[float, str]] = [
        (
            each.hits,
            f"Turn {each.turn}: {_who_hit_whom(scenario, each)}",
        )
        for each in bursts
        if each.hits
    ]
    if earlier := victory.hits_inflicted(start)[side]:
        lines.insert(0, (earlier, "Scored before this game took up the position"))
    if side == ESCORTS and end.scenario.handicap:
        lines.append((end.scenario.handicap, "Head start"))
    if by_forfeit := total - sum(points for points, _ in lines):
        lines.append((by_forfeit, "Won by forfeit" if side == INTERCEPTORS else "Forfeited"))
    flights = end.scenario.flights[side]
    left = sum(not end.counters[flight].gone for flight in flights)
    return ScoreSheet(
        lines, total, [f"{left} of {len(flights)} flights still in the fight."] if flights else []
    )


def _who_hit_whom(scenario: Scenario, burst: Burst) -> str:
    return f"{wording.name(scenario, burst.firer)} hit {wording.called(scenario, burst.target)}"


def _shot(scenario: Scenario, burst: Burst) -> Shot:
    firer, volley = scenario.units[burst.firer], burst.volley
    return Shot(
        burst.seq,
        burst.turn,
        firer.side,
        wording.name(scenario, burst.firer),
        "defensive fire" if firer.station else "guns",
        wording.name(scenario, burst.target),
        wording.hits(burst.hits).capitalize(),
        net=signed(volley.modifiers.total),
        modifiers=wording.itemised(volley),
        odds=[Chance(wording.hits(n), p, n == burst.hits) for n in range(3) if (p := burst.chance_of(n))],
        dice=[(len(FACES), burst.die)],
        hit=burst.hits > 0,
    )


def _heights(tracks: Sequence[Track[Pose]]) -> Chart:
    return Chart(
        "Height",
        "The row after each move. This game has no figure for speed, so height stands for energy.",
        series_of(tracks, "height"),
        low=-0.3,
        high=ROWS - 0.7,
        guides={y: str(2 * y) for y in range(0, ROWS, 3)},
        format=lambda y: row_name(int(y)),
    )


def _picture(end: State, tracks: Tracks, bursts: Sequence[Burst]) -> Picture:
    scenario = end.scenario
    bomber = embedded(silhouette(scenario, len(scenario.units) - 1), ESCORTS, "side")
    margin = round((Picture.width - SCALE * WIDTH) / 2)

    def drawn(unit: int, track: Track[Pose]) -> Context:
        # Each flight is drawn at its own height in a block, so that overlapping tracks stay apart.
        points = [complex(*centre(pose.block)) + 5j * (unit % 5 - 2) for pose in track.places]
        path = "M" + " ".join(map(xy, points))
        return {**track.drawn(points, path, "side"), "placing": placing(track.places[-1])}

    drawing = {
        "ground": ground(end),
        "placing": f"translate({margin} {margin})scale({SCALE})",
        "tracks": [drawn(unit, track) for unit, track in tracks.items()],
        "bombers": [(placing(pose), bomber) for pose in scenario.stations],
        "hits": sorted({pair(centre(burst.place.block)) for burst in bursts if burst.hits}),
    }
    description = " ".join(
        f"{scenario.units[unit].name} ended {wording.from_the_bombers(scenario, track.places[-1])}."
        for unit, track in tracks.items()
    )
    height = round(SCALE * HEIGHT) + 2 * margin
    return Picture("boards/dogfight/debrief_picture.svg", drawing, height, description, KEY)
