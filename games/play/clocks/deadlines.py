"""Ending a game whose time has run out, even if nobody has its page open.

A game's job is set for the soonest that either side could run out, and then sets itself again. No move can
bring that moment forward, so a move never has to touch the job.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.utils import timezone

from games.due.work import Work
from games.play.actions.transaction import changing, find_game
from games.play.clocks.running import overdue, time_to_spare, wait_for
from games.play.clocks.uptime import start_beating
from games.play.models import Game, Status
from games.play.refusals import Conflict, Missing
from games.play.signals import Before

SHORTEST_WAIT = 0.25


def check(game_id: str) -> datetime | None:
    try:
        game = find_game(game_id)
    except Missing:
        return None
    if overdue(game):
        # `changing` ends an overdue game as it takes the lock, unless a move got there first.
        with suppress(Conflict), changing(game_id) as game:
            raise Conflict("There is nothing more to change.")
    return _next_check(game)


def _next_check(game: Game) -> datetime | None:
    spare = time_to_spare(game) if game.status == Status.PLAYING else None
    return None if spare is None else timezone.now() + timedelta(seconds=max(spare, SHORTEST_WAIT))


DEADLINES = Work("deadline", check, lease=timedelta(seconds=5))


def watch(game: Game) -> None:
    """Schedule the game's next check. Call it in the transaction that gives the game a new deadline."""
    DEADLINES.schedule(game.id, _next_check(game))
    start_beating()


def follow_status(game: Game, before: Before | None, **signal: object) -> None:
    if game.clock_data is None or (before and before.status == game.status):
        return
    if game.status == Status.FINISHED:
        DEADLINES.cancel(game.id)
    elif game.status == Status.PLAYING:
        if before is None:
            # Whoever starts a game is at its board. An arranged game can begin while its players are away.
            wait_for(game, game.seating if game.arranged else ())
            game.save(update_fields=["clock_state"])
        watch(game)
