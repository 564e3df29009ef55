"""A course is a line that has been played out. It keeps every state, so it opens even if a rule changes.

These structs are stored, in saved lines and in reports' variations, so their fields must keep their names.
"""

import zlib
from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.boards.contract import Moment
from games.play.models import Game
from games.play.refusals import Conflict
from rules.core.records import Row
from rules.core.rolls import Weighed, chance_of

CHANGED = "That line was changed or deleted somewhere else. Choose it again from the list."


class Act(Struct, frozen=True, omit_defaults=True):
    """One supposed action."""

    row: Row
    rolls: tuple[Weighed, ...] = ()


class Move(Struct, frozen=True, omit_defaults=True):
    """The actions that one press of the panel's button plays."""

    key: str
    """A random name, which the move keeps in every branch that shares it."""
    acts: tuple[Act, ...]
    text: str
    """What the panel sent. With `then`, it lets the move be played again with other dice."""
    then: dict[str, str] = {}

    @property
    def rolls(self) -> list[Weighed]:
        return [roll for act in self.acts for roll in act.rolls]

    @property
    def script(self) -> list[object]:
        """The move's actions and dice, by which two moves from one position are compared."""
        return [(act.row.action, act.row.dice) for act in self.acts]


class Course(Struct, frozen=True):
    start: int
    """The `seq` of the real row that the course starts from."""
    moves: tuple[Move, ...] = ()

    @property
    def acts(self) -> list[Act]:
        return [act for move in self.moves for act in move.acts]

    @property
    def keys(self) -> list[str]:
        return [move.key for move in self.moves]

    @property
    def chance(self) -> float:
        return chance_of(roll for move in self.moves for roll in move.rolls)

    def up_to(self, key: str) -> "Course":
        """Return the course as far as the move with this key, or raise `Conflict` if it has none."""
        if key not in self.keys:
            raise Conflict(CHANGED)
        return Course(self.start, self.moves[: self.keys.index(key) + 1])

    def after(self, count: int, start: int) -> "Course":
        """Return what is left once so many actions have really been played, which led to row `start`."""
        moves = []
        for move in self.moves:
            if 0 < count < len(move.acts):
                moves.append(Move(move.key, move.acts[count:], move.acts[count].row.action))
            elif count <= 0:
                moves.append(move)
            count -= len(move.acts)
        return Course(start, tuple(moves))

    def moments(self, game: Game) -> list[Moment]:
        """Return a moment for each action, numbered as if it followed the starting row."""
        rows = (replace(act.row, seq=seq) for seq, act in enumerate(self.acts, self.start + 1))
        return [Moment(game.ruleset, game.scenario, row) for row in rows]

    def spans(self) -> Iterator[tuple[Move, slice]]:
        """Yield each move with the slice of `moments` that it made."""
        first = 0
        for move in self.moves:
            yield move, slice(first, first := first + len(move.acts))


_decoder = msgspec.json.Decoder(Course)


def packed(game: Game, course: Course) -> bytes:
    """Return a course as it is stored: deflated against the game's first row, like the game's own rows."""
    deflater = zlib.compressobj(zdict=bytes(game.dictionary))
    return deflater.compress(msgspec.json.encode(course)) + deflater.flush()


def unpacked(game: Game, stored: bytes | memoryview) -> Course:
    return _decoder.decode(zlib.decompressobj(zdict=bytes(game.dictionary)).decompress(stored))
