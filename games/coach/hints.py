"""What the ace would do in a player's place."""

from threading import BoundedSemaphore

from games.due import pool
from games.play.actions.moves import acting_seat
from games.play.computer.fair_play import is_in_play
from games.play.computer.thinking import think
from games.play.models import Game, Status
from games.play.refusals import Conflict, Forbidden
from games.play.store.rows import row_at
from games.players.limits import Limit

HINTS = Limit(30, "hints")
_waiting = BoundedSemaphore(2 * pool.WORKERS)
"""Limits how many hints may wait for a worker, since each holds a thread and a database connection."""


def has_hints(game: Game, player_id: int | None) -> bool:
    """Say whether a player may ask for hints: only in a casual game with no human opponent, not a lesson.

    A game without aids has no hints.
    """
    sides = {seat.side for seat in game.seats_of(player_id)}
    is_casual = game.aids and not (game.rated or game.arranged or game.lesson)
    if not sides or game.status == Status.FINISHED or not is_casual:
        return False
    opponents = [seat for seat in game.seating if 1 - seat.side in sides]
    return all(seat.pilot or seat.player_id == player_id for seat in opponents)


def hint_for(game: Game, player_id: int | None, seq: int) -> list[str]:
    """Return the actions of the move that the ace would make, in notation."""
    acting_seat(game, player_id, seq)
    if not game.aids:
        raise Forbidden("This game was set up without aids, so it has no hints.")
    if not has_hints(game, player_id):
        raise Forbidden("Hints are for casual games against the computer.")
    HINTS.spend(player_id)
    if is_in_play(game, seq):
        raise Forbidden("This position is in a rated or league game in progress, so the ace will not advise.")
    state = row_at(game, seq).state
    if not _waiting.acquire(blocking=False):
        raise Conflict("The ace is busy with other pilots. Ask again in a moment.")
    try:
        return pool.run(think, game.ruleset_slug, game.scenario_data, state, "ace", f"hint {seq}")[0]
    finally:
        _waiting.release()
