"""A player's saved lines in one game. Every move on the planning board is saved as it is made."""

from collections.abc import Iterator
from contextlib import contextmanager
from string import ascii_uppercase

from django.db import transaction

from games.planning.courses import CHANGED, Course, Move, packed, unpacked
from games.planning.following import Follower
from games.planning.models import SavedLine
from games.planning.teams import seen_by
from games.play.models import Game
from games.play.refusals import Conflict, Illegal
from games.players.locks import LEFT, stays
from games.players.models import Player

MOST_LINES = len(ascii_uppercase)


def lines_seen(game: Game, player_id: int | None) -> list[SavedLine]:
    return list(SavedLine.objects.filter(seen_by(game, player_id)).select_related("owner"))


def find_line(game: Game, player_id: int | None, line_id: str) -> SavedLine:
    """Return a line that the player may see, or raise `Conflict`."""
    lines = SavedLine.objects.filter(seen_by(game, player_id)).select_related("owner")
    if not (line_id.isdecimal() and len(line_id) < 18 and (line := lines.filter(pk=int(line_id)).first())):
        raise Conflict(CHANGED)
    return line


@contextmanager
def writing(player: Player) -> Iterator[None]:
    """Open a transaction in which the player makes no other change of this kind, and cannot depart."""
    with transaction.atomic():
        if not stays(player.pk):
            raise Conflict(LEFT)
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        yield


def keep(
    game: Game, player: Player, stem: Course, move: Move, source: str, replaces: str = ""
) -> tuple[SavedLine, str]:
    """Save a move that follows the `stem` of the line with the ID `source`. Return its line and its key.

    The move extends that line if nothing follows the stem there, or only the move that it `replaces`.
    Otherwise it begins a branch, unless one of the player's lines already has it.
    """
    follower = Follower(game)
    stem = follower.followed(stem)[0]
    wanted = Course(stem.start, (*stem.moves, move))
    with writing(player):
        lines = sorted(player.lines.filter(game=game), key=lambda each: str(each.pk) != source)
        courses = [follower.followed(unpacked(game, each.course))[0] for each in lines]
        for line, course in zip(lines, courses, strict=True):
            if _begins_with(course, wanted):
                return line, course.keys[len(stem.moves)]
        parent = lines[0] if lines and str(lines[0].pk) == source else None
        if (
            parent
            and courses[0].start == stem.start
            and courses[0].keys in (stem.keys, [*stem.keys, replaces])
        ):
            line = parent
        else:
            line = SavedLine(
                game=game, owner=player, letter=_free_letter(lines), shared=bool(parent and parent.shared)
            )
        if line is not parent or line.branch == replaces:
            line.branch = move.key
        line.course = packed(game, wanted)
        line.save()
    return line, move.key


def _begins_with(course: Course, wanted: Course) -> bool:
    scripts = [[move.script for move in each.moves[: len(wanted.moves)]] for each in (course, wanted)]
    return course.start == wanted.start and scripts[0] == scripts[1]


def _free_letter(lines: list[SavedLine]) -> str:
    if len(lines) >= MOST_LINES:
        raise Illegal(f"You can keep {MOST_LINES} lines in a game. Delete one to begin another.")
    return min(set(ascii_uppercase) - {each.letter for each in lines})


def cut(game: Game, player: Player, line_id: str, after: str, last: str) -> None:
    """Delete a line's moves after the one with the key `after`, or the whole line if that is empty.

    `last` is the key of the last move that the player saw, so that no move made elsewhere is lost unseen.
    """
    with writing(player):
        line = _own(game, player, line_id)
        course = unpacked(game, line.course)
        if course.keys[-1] != last:
            raise Conflict(CHANGED)
        if after:
            line.course = packed(game, course.up_to(after))
            line.save()
        else:
            line.delete()


def share(game: Game, player: Player, line_id: str, shared: bool) -> None:
    SavedLine.objects.filter(pk=_own(game, player, line_id).pk).update(shared=shared)


def _own(game: Game, player: Player, line_id: str) -> SavedLine:
    if (line := find_line(game, player.pk, line_id)).owner_id != player.pk:
        raise Illegal("Only its owner can change a line. Make a move in it to get a copy of your own.")
    return line
