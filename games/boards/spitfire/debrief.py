"""Spitfire's debrief."""

from collections.abc import Iterator, Sequence

from games.boards.contract import Moment, without_undone
from games.boards.contract.debrief import Chance, Debrief, Luck, Rolls, ScoreSheet, Shot
from games.boards.drawing.charts import Chart, Stroke
from games.boards.drawing.energy import energy_chart
from games.boards.drawing.tracks import Track, picture_of, series_of
from games.boards.phrases import counted
from games.boards.spitfire import wording
from games.boards.spitfire.geometry import LEVEL, angle, courses
from games.boards.spitfire.table.ground import board, surface
from games.boards.spitfire.wording import KMH_A_POINT
from rules.core.contract import SEATS
from rules.core.hexes import Hex
from rules.spitfire import events, victory
from rules.spitfire.board import TOP_LEVEL, parse_hex
from rules.spitfire.scenario import Mission
from rules.spitfire.state import Fate, Plane, State

GRAVITY = 9.81
RATE = (
    "Each line is the height that an aircraft would reach if it traded all its speed for a climb. "
    "The rulebook gives no rate for that trade, so this is our estimate from physics."
)


def debrief(moments: Sequence[Moment]) -> Debrief:
    moments = without_undone(moments)
    start: State = moments[0].state
    end: State = moments[-1].state
    scenario, turn = end.scenario, start.turn
    tracks = {plane.id: _track(start, end, plane) for plane in start.planes}
    shots = []
    for moment in moments[1:]:
        for event in moment.events:
            if isinstance(event, events.TurnBegan):
                turn = event.turn
            elif isinstance(event, events.Flew):
                hexes = [course.hex for course in courses(event, scenario.corner_facing)[1:]]
                tracks[event.plane].add(turn, *hexes, height=event.level, speed=event.speed)
            elif isinstance(event, events.Fired):
                firer, target = tracks[event.plane], tracks[event.target]
                firer.shots.append((firer.places[-1], target.places[-1], event.damage > 0))
                shots.append(_shot(end, moment.seq, turn, event))

    def chart(title: str, note: str, top: int) -> Chart:
        guides = {float(value): str(value) for value in range(0, top + 1, 5)}
        return Chart(title, note, series_of(tracks.values(), title.lower()), 0, top + 1, guides)

    targets = [parse_hex(name) for name in scenario.targets]
    fastest = max(force.aircraft.max_speed for force in scenario.forces)
    return Debrief(
        story=_story(end),
        sheets=[ScoreSheet(list(_points(end, side)), victory.scores(end)[side]) for side in (0, 1)],
        picture=picture_of(tracks.values(), surface(scenario), board().board, targets),
        legend=[track.stroke for track in tracks.values()],
        charts=[
            energy_chart(tracks.values(), _energy, RATE, in_metres=True),
            chart("Height", f"The level after each move. A level is {LEVEL} m.", TOP_LEVEL),
            chart(
                "Speed", f"The speed after each move. A point of speed is about {KMH_A_POINT} km/h.", fastest
            ),
        ],
        shots=shots,
        luck=[_luck([shot for shot in shots if shot.side == side]) for side in (0, 1)],
    )


def _energy(level: float, speed: float) -> float:
    """Return the metres of height that hold as much energy as this level and this speed do together."""
    return LEVEL * level + (speed * KMH_A_POINT / 3.6) ** 2 / (2 * GRAVITY)


def _track(start: State, end: State, plane: Plane) -> Track[Hex]:
    chart, last = start.chart(plane), end.plane(plane.id)
    stroke = Stroke(wording.name(start.scenario, plane.id), plane.side, start.planes.index(plane), chart.name)
    heading = angle(start.scenario, last.facing)
    track = Track[Hex](stroke, chart.slug, heading, last.fate or "", last.fate is Fate.SHOT_DOWN)
    return track.add(start.turn - 1, plane.hex, height=plane.level, speed=plane.speed)


def _shot(state: State, seq: int, turn: int, fired: events.Fired) -> Shot:
    firer = state.plane(fired.plane)
    faces = state.chart(firer).damage(fired.gun, fired.range)
    return Shot(
        seq,
        turn,
        firer.side,
        wording.name(state.scenario, firer.id),
        f"{fired.gun} guns",
        wording.name(state.scenario, fired.target),
        wording.hits(fired.damage).capitalize(),
        modifiers=f"Range {fired.range}",
        odds=[Chance(wording.hits(n), faces.count(n) / 6, n == fired.damage) for n in sorted(set(faces))],
        dice=[(6, fired.die)],
        hit=fired.damage > 0,
    )


def _luck(shots: Sequence[Shot]) -> Luck:
    hits = [(round(1 - sum(c.probability for c in s.odds if c.outcome == "miss"), 9), s.hit) for s in shots]
    return Luck(
        [
            Rolls("Shots that hit", hits),
            Rolls("Rolls of 3 or less", [(0.5, s.dice[0][1] <= 3) for s in shots]),
        ]
    )


def _points(state: State, side: int) -> Iterator[tuple[float, str]]:
    if bonus := state.scenario.forces[side].bonus:
        yield bonus, "Given at the start"
    if extra := state.scenario.extra_points(side):
        yield extra, "Our handicap"
    for plane in state.planes:
        name = wording.name(state.scenario, plane.id)
        if plane.side != side and (points := victory.conceded(state, plane)):
            fate = "was shot down" if plane.fate is Fate.SHOT_DOWN else "left too soon"
            yield points, f"{name} {fate}" if victory.is_destroyed(plane) else f"Hits on {name}"
        elif plane.side == side and (points := victory.earned(state, plane)):
            home = " and got home" if plane.fate is Fate.WITHDRAWN else ""
            yield points, f"{name} bombed {counted(plane.passes, 'time')}{home}"


def _story(end: State) -> list[str]:
    if end.stage != "over":
        return []
    if end.forfeit is not None:
        return [f"{SEATS[end.forfeit]} broke formation in turn {end.turn}, which loses the game."]
    if not victory.is_decided(end):
        return [f"The fight reached our limit of {counted(end.turn, 'turn')}."]
    if end.scenario.mission is Mission.BOMBING:
        return [f"The last bomber was gone in turn {end.turn}."]
    least, left = (
        (2, "fewer than two aircraft") if end.scenario.mission is Mission.FORMATION else (1, "no aircraft")
    )
    return [
        f"{SEATS[s]} had {left} on the map in turn {end.turn}." for s in (0, 1) if len(end.flying(s)) < least
    ]
