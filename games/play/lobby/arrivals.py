"""Calling players to a live game that has begun without them, and noting when they come."""

from django.db import transaction
from django.db.models import prefetch_related_objects

from games.play.actions.transaction import changing
from games.play.clocks.running import is_absent, note_arrival
from games.play.clocks.time_controls import Live
from games.play.live import pushes
from games.play.models import Game, Status
from games.play.signals import Before
from games.play.store import sql


def arrive(game: Game, player_id: int | None) -> Game:
    """Note that the player has seen the board, if its clock is waiting for that, and return the game."""
    if is_absent(game, player_id):
        with changing(game.id) as game:
            note_arrival(game, player_id)
    return game


def live_games_of(player_id: int) -> list[Game]:
    """Return the player's live games that have not begun, or whose board some player has yet to see."""
    games = [game for game in sql.games_gathering(Game, player_id) if isinstance(game.control, Live)]
    prefetch_related_objects(games, "seats")
    return games


def call_the_absent(game: Game, before: Before | None, **signal: object) -> None:
    if game.status == Status.PLAYING and not (before and before.status == game.status):
        absent = {seat.player_id for seat in game.seating if is_absent(game, seat.player_id)}
        if players := frozenset(filter(None, absent)):
            transaction.on_commit(lambda: pushes.to_players(players), robust=True)
