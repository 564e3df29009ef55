"""MiG Alley Ace's debrief."""

from collections.abc import Sequence

from games.boards.contract import SIDE_COLOURS, Moment, without_undone
from games.boards.contract.debrief import Chance, Debrief, Luck, Rolls, ScoreSheet, Shot
from games.boards.drawing.charts import Chart, Stroke
from games.boards.drawing.energy import energy_chart
from games.boards.drawing.tracks import Track, picture_of, series_of
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.geometry import angle, ceiling
from games.boards.mig_alley_ace.names import name_of
from games.boards.mig_alley_ace.table.ground import board
from games.boards.phrases import counted, itemised, signed
from rules.core.contract import Event
from rules.core.hexes import Hex
from rules.mig_alley_ace import events, victory
from rules.mig_alley_ace.cards import TOP_SPEED
from rules.mig_alley_ace.odds import at_most, beats
from rules.mig_alley_ace.state import Fate, Phase, Plane, State

SPEED_A_LEVEL = 2
"""The speed that a dive of one level gives, on every card of the rulebook."""
RATE = (
    f"Each line is an aircraft’s speed, plus {SPEED_A_LEVEL} for each level of height. That is what a dive "
    "gives in the rulebook, though a climb costs most aircraft 3."
)
REASONS = {
    "destroyed": "was destroyed",
    "left": "left the fight",
    "bombed": "bombed the target",
    "unopposed": "had a clear run to the target",
}


def debrief(moments: Sequence[Moment]) -> Debrief:
    moments = without_undone(moments)
    start: State = moments[0].state
    end: State = moments[-1].state
    scenario, turn = end.scenario, start.turn
    tracks = {plane.number: _track(start, plane, end.plane(plane.number)) for plane in start.planes}
    shots = []
    for moment in moments[1:]:
        for event in moment.events:
            if isinstance(event, events.ImpulseBegan):
                turn = event.turn
            elif isinstance(event, events.Moved | events.RecoveryTried):
                hexes = [event.hex] if isinstance(event, events.Moved) else []
                tracks[event.plane].add(turn, *hexes, height=event.altitude, speed=event.speed)
            # Gunners miss nine times in ten, so only their hits are listed, or they would bury the rest.
            elif isinstance(event, events.Fired) or (isinstance(event, events.TurretsFired) and event.damage):
                tracks[event.plane].shots.append((event.origin, event.target_hex, event.damage > 0))
                shots.append(_shot(end, moment.seq, turn, event))

    def chart(title: str, note: str, top: int) -> Chart:
        series = series_of(tracks.values(), title.lower())
        guides = {float(value): str(value) for value in range(0, top + 1, 2)}
        return Chart(title, note, series, -0.5, top + 0.5, guides)

    happened = [event for moment in moments for event in moment.events]
    edge, targets = board(scenario.map)[0] if scenario.map else "", list(filter(None, scenario.targets))
    return Debrief(
        story=_story(end),
        sheets=[_sheet(end, side) for side in (0, 1)],
        picture=picture_of(tracks.values(), scenario.ground, edge, targets),
        legend=[track.stroke for track in tracks.values()],
        charts=[
            energy_chart(tracks.values(), lambda level, speed: speed + SPEED_A_LEVEL * level, RATE),
            chart("Height", "The level at the end of each turn.", ceiling(scenario)),
            chart("Speed", "The speed at the end of each turn, in hexes a turn.", TOP_SPEED),
        ],
        shots=shots,
        luck=[_luck(end, happened, side) for side in (0, 1)],
    )


def _track(start: State, first: Plane, last: Plane) -> Track[Hex]:
    about = f"{name_of(start, first.number)}: {first.card.name}, {first.pilot}"
    stroke = Stroke(str(first.number), first.side, first.number - 1, about)
    fate = last.fate or ""
    track = Track[Hex](stroke, first.card.slug, angle(last.facing), fate, fate == Fate.DESTROYED)
    return track.add(start.turn - 1, first.hex, height=first.altitude, speed=first.speed)


def _shot(state: State, seq: int, turn: int, event: events.Fired | events.TurretsFired) -> Shot:
    firer, hit, odds = state.plane(event.plane), event.damage > 0, []
    if isinstance(event, events.Fired):
        lead = event.attack.total - event.defence.total
        weapon, net, dice = "tail guns" if event.tail_gun else "guns", signed(lead), event.dice
        modifiers = f"{itemised(event.attack)}; against {itemised(event.defence)}"
        odds = [Chance("hit", beats(lead), hit), Chance("miss", 1 - beats(lead), not hit)]
    else:
        weapon, net, dice = "turrets", "", (event.die, event.damage_die or 0)
        modifiers = itemised(event.modifiers)
    outcome, target = wording.damage(event.damage).capitalize(), name_of(state, event.target)
    rolled = [(10, die) for die in dice]
    return Shot(
        seq,
        turn,
        firer.side,
        name_of(state, firer.number),
        weapon,
        target,
        outcome,
        net,
        modifiers,
        odds,
        rolled,
        hit=hit,
    )


def _luck(state: State, happened: Sequence[Event], side: int) -> Luck:
    ours = {plane.number for plane in state.planes if plane.side == side}
    hits, control, spots = [], [], []
    for event in happened:
        match event:
            case events.Fired(plane) if plane in ours:
                hits.append((beats(event.attack.total - event.defence.total), event.damage > 0))
            case events.ControlChecked(plane) if plane in ours:
                control.append((at_most(event.safe - event.modifiers.total), event.kept))
            case events.SpotTried(plane) if plane in ours:
                spots.append((beats(event.modifiers.total - event.range), event.spotted))
    kinds = [Rolls("Hits", hits), Rolls("Control kept", control)]
    return Luck([*kinds, Rolls("Spots", spots)] if state.scenario.spotting else kinds)


def _sheet(state: State, side: int) -> ScoreSheet:
    awards = [award for award in victory.awards(state) if award.side == side]
    lines = [
        (award.points, f"{name_of(state, award.plane.number)} {REASONS[award.reason]}") for award in awards
    ]
    return ScoreSheet(lines, victory.scores(state)[side])


def _story(end: State) -> list[str]:
    if end.phase is not Phase.OVER:
        return []
    gone = [colour for side, colour in enumerate(SIDE_COLOURS) if all(p.side != side for p in end.flying)]
    told = [f"{colour} had no aircraft left in turn {end.turn}." for colour in gone]
    return [
        *(told or [f"The fight ran its full {counted(end.turn, 'turn')}."]),
        "The scoring is our own invention.",
    ]
