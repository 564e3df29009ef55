"""Ending a game by the ruling of an organiser, or of the site's host."""

from contextlib import suppress

from games.play.actions.transaction import changing, find_game
from games.play.models import Game, Status
from games.play.refusals import Conflict
from games.play.store.appending import stop
from rules.core.records import Winner


def rule_on(game_id: str, winner: Winner) -> Game:
    """End an open or playing game with the scores as they stand. A finished game is left as it is."""
    with suppress(Conflict), changing(game_id) as game:
        if game.status == Status.FINISHED:
            raise Conflict("The game is over.")
        game.invitations.all().delete()
        stop(game, winner, "ruling")
    return find_game(game_id)
