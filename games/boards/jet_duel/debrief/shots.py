"""The debrief's list of shots, and how each side's dice fell."""

from collections.abc import Mapping
from dataclasses import replace

from games.boards.contract.debrief import Chance, Luck, Rolls, Shot
from games.boards.jet_duel.debrief.history import Firing, History
from games.boards.jet_duel.table.shots import HITS, odds_of
from games.boards.jet_duel.wording import FAILURES, itemised, jet_name, signed, weapon_name
from games.boards.phrases import counted
from rules.jet_duel import events
from rules.jet_duel.awareness import keeps_awareness
from rules.jet_duel.combat import odds, uses_machine_guns
from rules.jet_duel.events import Outcome
from rules.jet_duel.state import State
from rules.jet_duel.turning import TurnRoll


def _odds(state: State, attack: events.Attacked) -> Mapping[Outcome, float]:
    return odds(attack.modifiers.total, uses_machine_guns(state.jet(attack.jet), attack.weapon))


def shot_of(state: State, firing: Firing) -> Shot:
    event, firer = firing.event, state.jet(firing.event.jet)
    kind = event.weapon if isinstance(event, events.Attacked) else event.seeker
    weapon, note = weapon_name(firer, kind), ""
    if firing.launch:
        turn, launch = firing.launch
        weapon, note = f"{weapon} pair" if launch.paired else weapon, f"launched in turn {turn}"
    by, at = (jet_name(state.scenario, each) for each in (firer.id, event.target))
    shot = Shot(firing.seq, firing.turn, firer.side, by, weapon, at, "", note=note)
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


def luck_of(history: History, side: int) -> Luck:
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
                hits.append((odds_of(state, event), event.outcome in HITS))
    kinds = [Rolls("Awareness kept", awareness), Rolls("Turns made", turns)]
    return Luck(kinds if state.scenario.mock_combat else [*kinds, Rolls("Hits", hits)])
