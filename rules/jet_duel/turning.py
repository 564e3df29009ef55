"""Banking, and the roll to change heading."""

from functools import cache, lru_cache

from msgspec import Struct

from rules.core.modifiers import Modifiers, Rows
from rules.jet_duel.actions import Turn, Vertical
from rules.jet_duel.aircraft import TurnType
from rules.jet_duel.altitude import altitude_after
from rules.jet_duel.scenario import Skill
from rules.jet_duel.state import Jet
from rules.jet_duel.units import TOP_LEVEL, Hand, level_of

TURN_TABLE: dict[tuple[int, TurnType], tuple[tuple[int, float], ...]] = {
    # Score needed and speed points lost, for levels 0-1, 2-3, 4-5, 6-7, 8-9 and 10-11.
    (2, "A"): ((1, 3.0), (2, 3.0), (3, 2.5), (4, 2.5), (5, 2.0), (6, 2.0)),
    (2, "B"): ((2, 3.0), (3, 3.0), (4, 2.5), (5, 2.5), (6, 2.0), (7, 2.0)),
    (2, "D"): ((3, 3.5), (4, 3.5), (5, 3.0), (6, 3.0), (7, 2.5), (8, 2.5)),
    (2, "E"): ((4, 3.5), (5, 3.5), (6, 3.0), (7, 3.0), (8, 2.5), (9, 2.5)),
    (2, "F"): ((5, 3.5), (6, 3.5), (7, 3.0), (8, 3.0), (9, 2.5), (9, 2.5)),
    (3, "A"): ((1, 3.5), (1, 3.5), (1, 3.5), (2, 3.5), (3, 3.0), (4, 3.0)),
    (3, "B"): ((1, 4.0), (1, 4.0), (2, 3.5), (3, 3.5), (4, 3.0), (5, 3.0)),
    (3, "D"): ((1, 4.5), (2, 4.5), (3, 4.0), (4, 4.0), (5, 3.5), (6, 3.5)),
    (3, "E"): ((2, 4.5), (3, 4.5), (4, 4.0), (5, 4.0), (6, 3.5), (7, 3.5)),
    (3, "F"): ((3, 4.5), (4, 4.5), (5, 4.0), (6, 4.0), (7, 3.5), (8, 3.5)),
    (4, "A"): ((3, 3.0), (3, 3.0), (3, 3.0), (3, 3.5), (3, 3.5), (3, 3.5)),
    (4, "B"): ((3, 3.5), (3, 3.5), (3, 3.5), (3, 4.0), (3, 4.0), (3, 4.0)),
    (4, "D"): ((3, 4.0), (3, 4.0), (3, 4.0), (3, 4.5), (3, 4.5), (4, 4.5)),
    (4, "E"): ((3, 4.5), (3, 4.5), (3, 4.5), (3, 5.0), (4, 4.5), (5, 4.5)),
    (4, "F"): ((3, 5.0), (3, 5.0), (3, 5.0), (4, 5.0), (5, 4.5), (6, 4.5)),
}


class TurnRoll(Struct, frozen=True, gc=False):
    needed: int
    modifiers: Modifiers

    def succeeds(self, die: int) -> bool:
        return die == 10 or die + self.modifiers.total >= self.needed

    @property
    def least(self) -> int:
        """The lowest face of the die that makes the turn."""
        return next(die for die in range(1, 11) if self.succeeds(die))

    @property
    def chance(self) -> float:
        return turn_chance(self.needed - self.modifiers.total)


@cache
def turn_chance(score: int) -> float:
    """Return the chance of a turn that needs this much on the die, after its modifiers."""
    return sum(TurnRoll(score, Modifiers()).succeeds(die) for die in range(1, 11)) / 10


def lean_of(path: str) -> Hand:
    """Return the side to which a path enters more hexes."""
    rights = 2 * path.count("R") - len(path)
    return Hand.RIGHT if rights > 0 else Hand.LEFT if rights < 0 else Hand.NEITHER


@lru_cache(maxsize=4096)
def turn_bar(vertical: Vertical, path: str, turn: Turn, level: int) -> str | None:
    """Say why this turn cannot be tried after this flight to this level, if it cannot."""
    lean = lean_of(path)
    if lean is not turn.hand and (lean or vertical is not Vertical.STEEP_CLIMB):
        side = turn.hand.name.lower()
        return f"To turn {side}, fly more hexes to the {side} than the other way."
    return hard_turn_bar(turn, level)


def hard_turn_bar(turn: Turn, level: int) -> str | None:
    return "At level 11 every turn must be gentle." if level == TOP_LEVEL and not turn.gentle else None


def turn_roll(jet: Jet, vertical: Vertical, path: str, turn: Turn) -> TurnRoll:
    """Return the roll that a turn needs. The table is read at the starting airspeed and the new level."""
    needed, _ = TURN_TABLE[jet.airspeed, jet.aircraft.turn_type][level_of(altitude_after(jet, vertical)) // 2]
    return TurnRoll(needed, Modifiers.that_apply(*turn_rows(jet, vertical, path, turn)))


def turn_rows(jet: Jet, vertical: Vertical, path: str, turn: Turn) -> Rows:
    rolling = 2 if jet.aircraft.slow_roll else 1
    return (
        (+1, "veteran", jet.pilot is Skill.VETERAN),
        (+1, "steep climb at airspeed 4", vertical is Vertical.STEEP_CLIMB and jet.airspeed == 4),
        (-1, "flew a hex the other way", ("L" if turn.hand > 0 else "R") in path),
        (-2, "gentle", turn.gentle),
        (-1 * rolling, "wings level", not jet.bank),
        (-3 * rolling, "opposite bank", jet.bank == -turn.hand),
    )
