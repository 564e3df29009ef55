"""A player's games, in the order that they need attention."""

from datetime import datetime
from math import inf

from django.db.models import Q, QuerySet

from games.boards.contract.lessons import FIRST_FIGHT
from games.play.models import Game, Seat, Status, Uptime
from games.play.store import sql

IS_FINISHED = ~Q(status__in=[Status.OPEN, Status.PLAYING])
"""The filter for finished games. With `status="finished"`, SQLite reads every game to find one player's."""


def games_of(player_id: int | None) -> QuerySet[Game]:
    """Return the games in which the player has a seat, and the open games that they host.

    Lessons are left out, but a first fight is a whole game, and counts.
    """
    if player_id is None:
        return Game.objects.none()
    # A union, since with OR the database reads every stored game.
    seated = Seat.objects.filter(player_id=player_id).values("game_id")
    hosted = Game.objects.filter(host_id=player_id, status=Status.OPEN).values("id")
    return Game.objects.filter(pk__in=seated.order_by().union(hosted), lesson__in=("", FIRST_FIGHT))


def awaiting(player_id: int) -> list[Game]:
    """Return the games in which this player's move keeps a person or a clock waiting, most urgent first."""
    return by_urgency(sql.games_awaiting(Game, player_id))


def by_urgency(games: list[Game]) -> list[Game]:
    """Sort games by the nearest deadline, and then by the longest wait."""
    if any(game.clock_state or game.offers_data for game in games):
        now = Uptime.read()
        for game in games:
            game.now = now
    return sorted(games, key=_urgency)


def seconds_to_move(game: Game) -> float | None:
    """Return the seconds until the deciding side would lose, counting any pause or holiday."""
    spans = [claim.until - game.now] if (claim := game.offers.get("claim")) else []
    if (clock := game.clock) and clock.running:
        spans.append(clock.left(game.now)[clock.side] + clock.held_for(game.now))
    return min(spans, default=None)


def _urgency(game: Game) -> tuple[float, datetime]:
    seconds = seconds_to_move(game)
    return inf if seconds is None else seconds, game.waiting_since
