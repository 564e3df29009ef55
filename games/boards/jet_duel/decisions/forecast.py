"""What a choice would bring, for both of a pilot's decisions: the speed track, odds and dangers."""

from collections.abc import Iterator, Sequence

from games.boards.jet_duel.wording import FAILURES, itemised, signed
from games.boards.phrases import counted, percent
from games.boards.previews import Attack, Energy, Note
from rules.jet_duel.board import OPEN_SKY
from rules.jet_duel.events import Outcome
from rules.jet_duel.paths import airspace_of, reach
from rules.jet_duel.preview import AttackPreview, preview_incoming
from rules.jet_duel.preview_threats import Threat
from rules.jet_duel.state import Jet, State
from rules.jet_duel.units import airspeed_at

ZONES = ("speed 2", "9"), ("speed 3", "21"), ("speed 4", "41")


def energy_bar(points: Sequence[float], summary: str) -> Energy:
    return Energy("Energy left", ZONES, tuple(f"{each:g}" for each in points), summary)


def speed_hint(points: float) -> str:
    return f"speed {airspeed_at(points)}"


def hit_chance(attack: AttackPreview) -> float:
    return attack.odds.get(Outcome.DAMAGED, 0) + attack.odds.get(Outcome.DOWNED, 0)


def worth(attack: AttackPreview) -> float:
    """Give an attack a rough value, which serves only to put shots in order."""
    return attack.hit_points + 3 * hit_chance(attack) + attack.odds.get(Outcome.NEAR_MISS, 0)


def in_brief(attack: AttackPreview) -> str:
    if attack.failure:
        return attack.failure
    if not worth(attack):
        return "cannot score"
    return f"{percent(hit_chance(attack))} hit" if attack.odds else counted(attack.hit_points, "point")


def attack_view(title: str, attack: AttackPreview, caveat: str = "") -> Attack:
    if attack.failure:
        return Attack(title, (), "", f"{caveat} It fails: {FAILURES[attack.failure]}.".strip())
    shown = (Outcome.NEAR_MISS, Outcome.DAMAGED, Outcome.DOWNED)
    odds = tuple((percent(attack.odds[each]), each.value) for each in shown) if attack.odds else ()
    items = attack.modifiers.items
    modifiers = f"{signed(attack.modifiers.total)} in all: {itemised(items)}." if items else "No modifiers."
    return Attack(title, odds or ((str(attack.hit_points), "hit points"),), modifiers, caveat)


def dangers(state: State, jet: Jet, threats: Sequence[Threat]) -> Iterator[Note]:
    """Warn of missiles, threats and the board's edge, for a jet as it would end its activation."""
    for incoming in preview_incoming(state, jet):
        if incoming.failure:
            yield Note(f"The missile aimed at you fails: {incoming.failure}.", "good")
        else:
            yield Note(f"The missile aimed at you: {in_brief(incoming)}.", "danger")
    if threats:
        yield Note(f"Open to {', '.join(f'{kind} from {enemy}' for enemy, kind in threats)}.", "danger")
    shortest = max(2, jet.airspeed - 1)
    if jet.hex not in OPEN_SKY and not reach(jet.hex, jet.heading, shortest, airspace_of(state, jet))[0]:
        yield Note("At this speed your next move leaves the board.", "danger")
