"""Asking the ace a question while a visitor waits for the answer."""

from collections.abc import Callable
from threading import BoundedSemaphore
from typing import TypeVar, TypeVarTuple

from games.coach.opinions import Position
from games.due import pool
from games.play.models import Game
from games.play.refusals import Conflict
from games.play.store.rows import row_at

Question = TypeVarTuple("Question")
Answer = TypeVar("Answer")

_waiting = BoundedSemaphore(2 * pool.WORKERS)
"""Limits how many questions may wait for a worker, since each holds a thread and a database connection."""


def position_at(game: Game, seq: int) -> Position:
    return Position(game.ruleset_slug, game.scenario_data, seq, row_at(game, seq).state)


def consult(ask: Callable[[*Question], Answer], *question: *Question) -> Answer:
    """Call `ask` in a worker, or raise `Conflict` if too many visitors are already waiting."""
    if not _waiting.acquire(blocking=False):
        raise Conflict("The ace is busy with other pilots. Ask again in a moment.")
    try:
        return pool.run(ask, *question)
    finally:
        _waiting.release()
