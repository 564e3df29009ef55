"""Where a new game can go on from a position of another."""

from typing import Any

from games.play.computer.fair_play import IN_PLAY, is_record_of_contest
from games.play.models import Game, Status


def bar_on_forking(game: Game, state: Any) -> str:
    """Return why nobody can play on from this state of the game, or "" if they can."""
    if (game.rated or game.arranged) and game.status != Status.FINISHED:
        return "A rated or league game cannot be played on from until it is over."
    if is_record_of_contest(game):
        return IN_PLAY
    if game.ruleset.result(state):
        return "The game is over at this moment. Step back to play on from an earlier one."
    return ""
