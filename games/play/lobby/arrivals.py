"""Calling players to a live game that has begun without them, and noting when they come."""

from django.db import transaction
from django.db.models import QuerySet

from games.play.actions.transaction import changing
from games.play.clocks.running import is_absent, note_arrival
from games.play.live import pushes
from games.play.models import Game, Status
from games.play.signals import Before


def arrive(game: Game, player_id: int | None) -> Game:
    """Note that the player has seen the board, if its clock is waiting for that, and return the game."""
    if is_absent(game, player_id):
        with changing(game.id) as game:
            note_arrival(game, player_id)
    return game


def live_games_of(player_id: int) -> QuerySet[Game]:
    """Return the player's live games that have not begun, or whose board some player has yet to see."""
    games = Game.objects.filter(seats__player=player_id, clock_data__type="live")
    unseen = games.filter(clock_state__has_key="absent").exclude(status=Status.FINISHED)
    return (games.filter(clock_state__isnull=True) | unseen).defer("scenario_data", "dictionary")


def call_the_absent(game: Game, before: Before | None, **signal: object) -> None:
    if game.status == Status.PLAYING and not (before and before.status == game.status):
        absent = {seat.player_id for seat in game.seating if is_absent(game, seat.player_id)}
        if players := frozenset(filter(None, absent)):
            transaction.on_commit(lambda: pushes.to_players(players), robust=True)
