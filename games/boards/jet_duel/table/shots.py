"""The shots on the map: the missiles in flight, and the latest attacks with their odds, dice and results."""

from collections.abc import Sequence
from typing import Literal

from games.boards.contract.frames import Shot
from games.boards.jet_duel.geometry import place
from games.boards.jet_duel.wording import weapon_name
from games.boards.phrases import counted, percent
from rules.core.contract import Event
from rules.jet_duel.combat import odds, uses_machine_guns
from rules.jet_duel.events import Attacked, Flew, MissileFailed, Outcome, TurnBegan
from rules.jet_duel.state import Jet, Launch, State

MOST_RESULTS = 3
HITS = (Outcome.DAMAGED, Outcome.DOWNED)
RESULTS = {
    Outcome.MISS: "missed",
    Outcome.NEAR_MISS: "near miss",
    Outcome.DAMAGED: "damaged",
    Outcome.DOWNED: "shot down",
}


def odds_of(state: State, attack: Attacked) -> float:
    """Return the chance that an attack had of hitting."""
    chances = odds(attack.modifiers.total, uses_machine_guns(state.jet(attack.jet), attack.weapon))
    return sum(chances[outcome] for outcome in HITS)


def shots(state: State, events: Sequence[Event]) -> list[Shot]:
    """List the shots to draw, given the latest events in order.

    A result stays until its firer flies again, so both players see it when they next decide.
    """
    results = [
        _resolved(state, event, events[:index], events[index:])
        for index, event in enumerate(events)
        if isinstance(event, (Attacked, MissileFailed)) and _is_news(event, events[index:])
    ]
    return results[-MOST_RESULTS:] + [_in_flight(state, jet, jet.launch) for jet in state.jets if jet.launch]


def _flight_of(jet: int, events: Sequence[Event]) -> Flew | None:
    return next((event for event in events if isinstance(event, Flew) and event.jet == jet), None)


def _is_news(attack: Attacked | MissileFailed, since: Sequence[Event]) -> bool:
    if isinstance(attack, MissileFailed) and attack.cause == "target gone":
        return False
    return not _flight_of(attack.jet, since) and sum(isinstance(event, TurnBegan) for event in since) < 2


def _resolved(
    state: State, attack: Attacked | MissileFailed, before: Sequence[Event], since: Sequence[Event]
) -> Shot:
    firer, target = state.jet(attack.jet), state.jet(attack.target)
    weapon: Literal["guns", "heat", "radar"] = (
        attack.weapon if isinstance(attack, Attacked) else attack.seeker
    )
    # A missile was launched where its jet's latest flight began, and the target may since have flown on.
    own, theirs = _flight_of(firer.id, before[::-1]), _flight_of(target.id, since)
    origin = place(attack.origin, own.start_altitude if own and weapon != "guns" else firer.altitude)
    aim = place(theirs.start, theirs.start_altitude) if theirs else place(target.hex, target.altitude)
    name = "Guns" if weapon == "guns" else weapon_name(firer, weapon)
    if isinstance(attack, MissileFailed):
        label, hit = f"{name} · {attack.cause} · missed", False
    elif attack.outcome is None:
        label, hit = f"{name} · {counted(attack.hit_points, 'hit point')}", attack.hit_points > 0
    else:
        label = f"{name} {percent(odds_of(state, attack))} · rolled {attack.die} · {RESULTS[attack.outcome]}"
        hit = attack.outcome in HITS
    return Shot(
        str(firer.id), firer.side, str(target.id), weapon, origin, aim, "hit" if hit else "miss", label
    )


def _in_flight(state: State, jet: Jet, launch: Launch) -> Shot:
    target, name = state.jet(launch.target), weapon_name(jet, launch.seeker)
    origin, aim = place(launch.hex, launch.altitude), place(target.hex, target.altitude)
    label = f"2 {name}s in flight" if launch.paired else f"{name} in flight"
    return Shot(str(jet.id), jet.side, str(target.id), launch.seeker, origin, aim, label=label)
