"""How Jet Duel's lessons read what the learner has flown, and choose a flight to advise."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from games.boards.contract.lessons import Advice, Play
from games.boards.jet_duel.lessons.exercise import LEADER, Sortie
from rules.jet_duel.actions import Action, Fire, Fly, Shot, Vertical
from rules.jet_duel.energy import throttles
from rules.jet_duel.events import Attacked, AwarenessChecked, Outcome
from rules.jet_duel.flying import flight_options
from rules.jet_duel.preview import Prospect, preview_flight
from rules.jet_duel.routes import check_flight
from rules.jet_duel.state import Jet, State


class Plan(NamedTuple):
    """A flight and its possible ends: first with the turn made and then, if it can fail, with it failed."""

    fly: Fly
    ends: Sequence[Prospect]

    @property
    def hoped(self) -> Prospect:
        return self.ends[0]

    @property
    def turn_chance(self) -> float:
        return self.hoped.chance if self.hoped.move.turned else 0

    @property
    def hexes_into_turn(self) -> int:
        return self.fly.path.count(self.fly.turn.hand.name[0]) if self.fly.turn else 0


def plan_of(state: State, fly: Fly) -> Plan:
    return Plan(fly, preview_flight(state, fly, check_flight(state, fly)).prospects)


def plans(state: State) -> list[Plan]:
    """List every legal flight of the active jet, the nearest to straight and level first."""

    def fuss(fly: Fly) -> tuple[bool, bool, bool, int]:
        lean = abs(fly.path.count("L") - fly.path.count("R"))
        return bool(fly.turn), bool(fly.turn and fly.turn.gentle), fly.vertical is not Vertical.LEVEL, lean

    flights = [option for option in flight_options(state) if isinstance(option, Fly)]
    return [plan_of(state, fly) for fly in sorted(flights, key=fuss)]


def best_flight(state: State, merit: Callable[[Plan], Any]) -> Fly:
    """Return the flight with the highest `merit`. A tie goes to the nearest to straight and level."""
    return max(plans(state), key=merit).fly


def flights_in(sortie: Sortie) -> list[tuple[Play[State, Action], Plan]]:
    return [
        (play, plan_of(play.before, play.action)) for play in sortie.plays if isinstance(play.action, Fly)
    ]


def moves_made(sortie: Sortie) -> int:
    """Count the learner's whole moves. A move flown without awareness was no choice, and does not count."""
    return sum(play.after.move is None for play in sortie.plays)


def latest_attack(sortie: Sortie) -> Attacked | None:
    return next((event for event in reversed(sortie.events) if isinstance(event, Attacked)), None)


def how_it_fell(attack: Attacked) -> str:
    """Return a sentence on an attack's roll and result. The lesson's verdict does not depend on the roll."""
    result = {
        Outcome.DOWNED: f"{attack.target} is down",
        Outcome.DAMAGED: f"{attack.target} is damaged and out of the fight",
        Outcome.NEAR_MISS: "a near miss, which scores too",
    }.get(attack.outcome or Outcome.MISS, "a miss, but that was luck and not your flying")
    return f"The die showed {attack.die}: {result}."


def leader(sortie: Sortie) -> Jet:
    return sortie.state.jet(LEADER)


def easy_throttle(state: State, shot: Shot | None = None, guide: bool = False) -> Fire:
    """Return the action that ends a move, with the throttle at Cruise if that is allowed."""
    assert state.move is not None
    allowed = throttles(state, state.mover, state.move)
    return Fire(min(allowed, key=lambda throttle: (throttle.burner, throttle.brakes)), shot, guide)


def after_any_lapse(sortie: Sortie, advice: Advice[Action]) -> Advice[Action]:
    """Add a sentence to the advice if the leader has just lost awareness and flown straight on."""
    rolls = [e.kept for e in sortie.events if isinstance(e, AwarenessChecked) and e.jet == LEADER]
    if sortie.state.move or rolls[-2:-1] != [False]:
        return advice
    lapse = "You lost a move to the awareness roll, but it does not count."
    return replace(advice, text=f"{lapse} {advice.text}")
