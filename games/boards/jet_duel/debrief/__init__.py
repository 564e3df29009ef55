"""Jet Duel's debrief."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from games.boards.contract import Moment, without_undone
from games.boards.contract.debrief import Chance, Debrief, Luck, Rolls, Shot
from games.boards.drawing.charts import Chart, Series
from games.boards.jet_duel.debrief.history import Firing, History, history_of
from games.boards.jet_duel.debrief.picture import picture
from games.boards.jet_duel.debrief.score import sheet, story
from games.boards.jet_duel.wording import FAILURES, itemised, signed, weapon_name
from games.boards.phrases import counted
from rules.jet_duel import events
from rules.jet_duel.awareness import keeps_awareness
from rules.jet_duel.combat import odds, uses_machine_guns
from rules.jet_duel.events import Outcome
from rules.jet_duel.state import State
from rules.jet_duel.turning import TurnRoll
from rules.jet_duel.units import Altitude, airspeed_at, altitude_at, format_altitude, level_of

HITS = (Outcome.DAMAGED, Outcome.DOWNED)


def debrief(moments: Sequence[Moment]) -> Debrief:
    moments = without_undone(moments)
    history = history_of(moments)
    return Debrief(
        story=story(history, moments),
        sheets=[sheet(history, side) for side in (0, 1)],
        picture=picture(history),
        legend=[track.stroke for track in history.tracks.values()],
        charts=[_altitude(history), _energy(history)],
        shots=[_shot(history.end, firing) for firing in history.firings],
        luck=[_luck(history, side) for side in (0, 1)],
    )


def _altitude(history: History) -> Chart:
    series = [Series(track.stroke, track.altitudes) for track in history.tracks.values()]
    levels = [level_of(Altitude(int(value))) for each in series for value in each.values.values()]
    floors = [altitude_at(level, 1) for level in range(min(levels), max(levels) + 1)]
    return Chart(
        "Altitude",
        "Level and step at the end of each turn.",
        series,
        low=floors[0] - 0.5,
        high=floors[-1] + 3.5,
        guides={floor: format_altitude(floor) for floor in floors},
        format=lambda value: format_altitude(Altitude(int(value))),
    )


def _energy(history: History) -> Chart:
    series = [Series(track.stroke, track.points) for track in history.tracks.values()]
    third, fourth = (next(p for p in range(41) if airspeed_at(p) == airspeed) for airspeed in (3, 4))
    fastest = max(value for each in series for value in each.values.values())
    return Chart(
        "Energy",
        f"Speed points at the end of each turn. Airspeed is 3 from {third} points, and 4 from {fourth}.",
        series,
        low=0,
        high=max(fastest, fourth) + 2,
        guides={
            points: str(points) for points in (0, third, fourth, 30, 40) if points <= max(fastest, fourth)
        },
    )


def _odds(state: State, attack: events.Attacked) -> Mapping[Outcome, float]:
    return odds(attack.modifiers.total, uses_machine_guns(state.jet(attack.jet), attack.weapon))


def _shot(state: State, firing: Firing) -> Shot:
    event, firer = firing.event, state.jet(firing.event.jet)
    kind = event.weapon if isinstance(event, events.Attacked) else event.seeker
    weapon, note = weapon_name(firer, kind), ""
    if firing.launch:
        turn, launch = firing.launch
        weapon, note = f"{weapon} pair" if launch.paired else weapon, f"launched in turn {turn}"
    shot = Shot(firing.seq, firing.turn, firer.side, str(firer.id), weapon, str(event.target), "", note=note)
    if isinstance(event, events.Launched):
        return replace(shot, outcome="Still in flight")
    if isinstance(event, events.MissileFailed):
        return replace(shot, outcome="Failed", modifiers=f"No roll: {FAILURES[event.cause]}")
    shot = replace(shot, net=signed(event.modifiers.total), modifiers=itemised(event.modifiers.items))
    if event.outcome is None:
        return replace(shot, outcome=counted(event.hit_points, "hit point"), hit=event.hit_points > 0)
    return replace(
        shot,
        outcome=event.outcome.capitalize(),
        odds=[Chance(each.value, p, each is event.outcome) for each, p in _odds(state, event).items()],
        dice=[(sides, face) for sides, face in ((10, event.die), (6, event.damage_die)) if face],
        hit=event.outcome in HITS,
    )


def _luck(history: History, side: int) -> Luck:
    state = history.end
    ours = {jet.id for jet in state.jets if jet.side == side}
    awareness, turns, hits = [], [], []
    for _, event in history.events:
        match event:
            case events.AwarenessChecked(jet, _, modifiers, kept) if jet in ours:
                awareness.append((sum(keeps_awareness(die, modifiers) for die in range(1, 11)) / 10, kept))
            case events.TurnTried(jet, die=int()) if jet in ours:
                turns.append((TurnRoll(event.needed, event.modifiers).chance, event.made))
            case events.Attacked(jet, die=int()) if jet in ours:
                chances = _odds(state, event)
                hits.append((sum(chances[outcome] for outcome in HITS), event.outcome in HITS))
    kinds = [Rolls("Awareness kept", awareness), Rolls("Turns made", turns)]
    return Luck(kinds if state.scenario.mock_combat else [*kinds, Rolls("Hits", hits)])
