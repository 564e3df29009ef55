"""Dogfight's debrief."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.boards.contract import Context, Moment, without_undone
from games.boards.contract.debrief import Chance, Debrief, Luck, Picture, Rolls, ScoreSheet, Shot
from games.boards.dogfight import wording
from games.boards.dogfight.geometry import HEIGHT, WIDTH, centre, placing
from games.boards.dogfight.table.ground import ground
from games.boards.dogfight.table.pieces import silhouette
from games.boards.drawing.charts import Chart, Series, Stroke
from games.boards.drawing.hexmap import line_through, pair
from games.boards.drawing.sprites import silhouettes_in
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


Tracks = dict[int, dict[int, Pose]]
"""For each flight, where its move ended in each turn. The first pose is from before it moved."""


def debrief(moments: Sequence[Moment]) -> Debrief:
    start, end = moments[0].state, moments[-1].state
    scenario = end.scenario
    tracks, bursts = _history(without_undone(moments))
    by_side = [[each for each in bursts if scenario.units[each.firer].side == side] for side in (0, 1)]
    strokes = {unit: _stroke(scenario, unit) for unit in sorted(tracks)}
    return Debrief(
        story=list(_story(end)),
        sheets=[_sheet(start, end, side, by_side[side]) for side in (0, 1)],
        picture=_picture(end, tracks, bursts),
        legend=list(strokes.values()),
        charts=[_heights(tracks, strokes)] if tracks else [],
        shots=[_shot(scenario, burst) for burst in bursts],
        luck=[Luck([Rolls("Hits", [(1 - b.chance_of(0), b.hits > 0) for b in own])]) for own in by_side],
    )


def _history(moments: Sequence[Moment]) -> tuple[Tracks, list[Burst]]:
    start: State = moments[0].state
    scenario, turn, bursts = start.scenario, start.turn, []
    poses = {unit: pose for unit, pose in enumerate(start.poses) if pose}
    tracks = {unit: {turn - 1: pose} for unit, pose in poses.items() if not scenario.units[unit].station}
    for moment, event in ((each, event) for each in moments[1:] for event in each.events):
        match event:
            case events.TurnBegan(number):
                turn = number
            case events.Deployed(unit, pose):
                tracks[unit], poses[unit] = {0: pose}, pose
            case events.Flew(unit, end=end):
                tracks[unit][turn] = poses[unit] = end
            case events.Fought(combat, int(die)):
                place = poses[combat.enemy if combat.with_bombers else combat.unit]
                sides = ((combat.unit, combat.enemy, combat.fire), (combat.enemy, combat.unit, combat.reply))
                bursts += [
                    Burst(moment.seq, turn, a, b, volley, die, place) for a, b, volley in sides if volley
                ]
    return tracks, bursts


def _stroke(scenario: Scenario, unit: int) -> Stroke:
    each = scenario.units[unit]
    return Stroke(each.letter, each.side, unit, each.aircraft)


def _story(end: State) -> Iterator[str]:
    inflicted, suffered = victory.hits_inflicted(end)
    yield f"The interceptors scored {wording.hits(inflicted)} and took {suffered or 'none'}."
    if end.phase is Phase.FORFEITED:
        yield f"The bombers turned round in turn {end.turn}, which forfeits the game."
    elif end.over and end.marker == TURNS:
        yield f"The game ended after all {TURNS} turns."
    elif end.over:
        yield f"The game ended in turn {end.turn}, when the last of them left."


def _sheet(start: State, end: State, side: int, bursts: Sequence[Burst]) -> ScoreSheet:
    units, total = end.scenario.units, victory.scores(end)[side]
    lines: list[tuple[float, str]] = [
        (each.hits, f"Turn {each.turn}: {units[each.firer].name} hit {units[each.target].name}")
        for each in bursts
        if each.hits
    ]
    if earlier := victory.hits_inflicted(start)[side]:
        lines.insert(0, (earlier, "Scored before this game took up the position"))
    if side == ESCORTS and end.scenario.handicap:
        lines.append((end.scenario.handicap, "Handicap"))
    if by_forfeit := total - sum(points for points, _ in lines):
        lines.append((by_forfeit, "Won by forfeit" if side == INTERCEPTORS else "Forfeited"))
    flights = end.scenario.flights[side]
    left = sum(not end.counters[flight].gone for flight in flights)
    return ScoreSheet(
        lines, total, [f"{left} of {len(flights)} flights still in the fight."] if flights else []
    )


def _shot(scenario: Scenario, burst: Burst) -> Shot:
    firer, volley = scenario.units[burst.firer], burst.volley
    return Shot(
        burst.seq,
        burst.turn,
        firer.side,
        firer.name,
        "defensive fire" if firer.station else "guns",
        scenario.units[burst.target].name,
        wording.hits(burst.hits).capitalize(),
        net=signed(volley.modifiers.total),
        modifiers=wording.itemised(volley),
        odds=[Chance(wording.hits(n), p, n == burst.hits) for n in range(3) if (p := burst.chance_of(n))],
        dice=[(len(FACES), burst.die)],
        hit=burst.hits > 0,
    )


def _heights(tracks: Tracks, strokes: dict[int, Stroke]) -> Chart:
    return Chart(
        "Height",
        "The row after each move.",
        [Series(strokes[unit], {n: pose.y for n, pose in tracks[unit].items()}) for unit in strokes],
        low=-0.3,
        high=ROWS - 0.7,
        guides={y: str(2 * y) for y in range(0, ROWS, 3)},
        format=lambda y: row_name(int(y)),
    )


def _picture(end: State, tracks: Tracks, bursts: Sequence[Burst]) -> Picture:
    scenario, shapes = end.scenario, silhouettes_in("art/dogfight.svg")
    margin = round((Picture.width - SCALE * WIDTH) / 2)

    def track(unit: int, poses: list[Pose]) -> Context:
        # Each flight has its own height in a block, so that tracks through the same blocks stay apart.
        points = [(x, y + 5 * (unit % 5 - 2)) for x, y in (centre(pose.block) for pose in poses)]
        return {
            "stroke": _stroke(scenario, unit),
            "path": line_through(points),
            "start": pair(points[0]),
            "dots": [pair(point) for point in points[1:-1]],
            "end": pair(points[-1]),
            "placing": placing(poses[-1]),
            "silhouette": shapes[silhouette(scenario, unit)],
        }

    drawing = {
        "ground": ground(end),
        "placing": f"translate({margin} {margin})scale({SCALE})",
        "tracks": [track(unit, list(poses.values())) for unit, poses in tracks.items()],
        "bombers": [
            (placing(pose), shapes[silhouette(scenario, len(scenario.units) - 1)])
            for pose in scenario.stations
        ],
        "hits": sorted({pair(centre(burst.place.block)) for burst in bursts if burst.hits}),
    }
    description = " ".join(
        f"{scenario.units[unit].name} last flew to {wording.whereabouts(poses[max(poses)])}."
        for unit, poses in tracks.items()
    )
    height = round(SCALE * HEIGHT) + 2 * margin
    return Picture("boards/dogfight/debrief_picture.svg", drawing, height, description, KEY)
