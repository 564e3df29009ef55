"""The bar of the energy that a move would leave, and the throttle that a pilot sets before he rolls."""

from collections.abc import Sequence
from functools import lru_cache

from games.boards.phrases import halves
from games.boards.previews import Energy, Plan, Setting
from rules.jet_duel.actions import Throttle, format_throttle
from rules.jet_duel.energy import points_after, throttles
from rules.jet_duel.forks import result_name
from rules.jet_duel.preview import Prospect, usual_throttle
from rules.jet_duel.state import Jet, Move, State
from rules.jet_duel.units import airspeed_at

TITLE = "Energy left"
ZONES = ("speed 2", "8.5"), ("speed 3", "20.5"), ("speed 4", "40.5")
RESULTS = {"turned": "Throttle if you turn", "failed": "Throttle if the turn fails", "straight": "Throttle"}


def throttle_name(throttle: Throttle) -> str:
    return (
        "Afterburner"
        if throttle.burner
        else f"Brake {halves(throttle.brakes)}"
        if throttle.brakes
        else "Cruise"
    )


def main_throttles(jet: Jet, move: Move, allowed: Sequence[Throttle]) -> list[Throttle]:
    """Leave out each braking but the hardest, and the mildest that loses speed or lets the jet stop short."""
    braking = [each for each in allowed if each.brakes]
    cruising = airspeed_at(points_after(jet, move, Throttle()))
    slower = (each for each in braking if airspeed_at(points_after(jet, move, each)) < cruising)
    kept = {next(slower, None), *braking[-1:], *(braking[:1] if move.stopped_short else ())}
    return [each for each in allowed if not each.brakes or each in kept]


def energy_after(points: float) -> Energy:
    return Energy(TITLE, ZONES, (f"{points:g}",), f"{halves(points)}, which is speed {airspeed_at(points)}")


class FlightEnergy:
    """Makes the energy bar of each flight. Most flights share theirs with others, so each is made once."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._known: dict[tuple[object, ...], tuple[Plan, float]] = {}

    def bar(self, prospects: Sequence[Prospect], may_attack: Sequence[bool]) -> Energy:
        """Return a flight's bar. `may_attack` says, for each way it can end, whether the jet could attack."""
        plans, points = zip(*map(self._plan, prospects, may_attack), strict=True)
        values = tuple([f"{each:g}" for each in points])
        if any(plan.chosen for plan in plans):
            return Energy(TITLE, ZONES, values, plans=plans)
        if len(points) == 1:
            return energy_after(points[0])
        return Energy(TITLE, ZONES, values, "{} if you turn, {} if you fail".format(*map(halves, points)))

    def _plan(self, end: Prospect, attacks: bool) -> tuple[Plan, float]:
        """Return the menu for one result of a flight, and the energy that the usual throttle leaves."""
        state, jet, move = self.state, end.jet, end.move
        result = result_name(jet, move)
        key = result, attacks, jet.altitude, move.changes, move.stopped_short, move.forced
        if key not in self._known:
            usual, allowed = usual_throttle(state, jet, move), throttles(state, jet, move)
            points = points_after(jet, move, usual)
            if attacks or len(allowed) == 1:
                text = (
                    "Choose after flying" if attacks else f"{throttle_name(usual)}: energy {halves(points)}"
                )
                settings, chosen = [Setting("", text, f"{points:g}")], ""
            else:
                settings = [
                    _setting(each, points_after(jet, move, each))
                    for each in main_throttles(jet, move, allowed)
                ]
                settings.append(Setting("", "Ask me afterwards", f"{points:g}"))
                chosen = format_throttle(usual)
            self._known[key] = Plan(result, RESULTS[result], tuple(settings), chosen), points
        return self._known[key]


@lru_cache(maxsize=2048)
def _setting(throttle: Throttle, points: float) -> Setting:
    return Setting(
        format_throttle(throttle), f"{throttle_name(throttle)}: energy {halves(points)}", f"{points:g}"
    )
