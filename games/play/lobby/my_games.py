"""A player's games, in the order that they need attention."""

from datetime import datetime
from math import inf

from django.db.models import Q, QuerySet

from games.play.models import Game, Seat, Status, Uptime
from games.play.store import sql

IS_FINISHED = ~Q(status__in=[Status.OPEN, Status.PLAYING])
"""For one player's games. Given `status="finished"`, SQLite reads every stored game by that index."""


def games_of(player_id: int | None) -> QuerySet[Game]:
    """With those that they host and that have not begun, and without lessons."""
    if player_id is None:
        return Game.objects.none()
    # A union, since with OR the database reads every stored game.
    seated = Seat.objects.filter(player_id=player_id).values("game_id")
    hosted = Game.objects.filter(host_id=player_id, status=Status.OPEN).values("id")
    return Game.objects.filter(pk__in=seated.order_by().union(hosted), lesson="")


def awaiting(player_id: int) -> list[Game]:
    """Those in which someone else, or a clock, is waiting for this player. The most urgent comes first."""
    return by_urgency(sql.games_awaiting(Game, player_id))


def by_urgency(games: list[Game]) -> list[Game]:
    """The nearest deadline first, and then the longest wait."""
    if any(game.clock_state or game.offers_data for game in games):
        now = Uptime.read()
        for game in games:
            game.now = now
    return sorted(games, key=_urgency)


def seconds_to_move(game: Game) -> float | None:
    """Until the deciding side would lose, counting any pause or holiday."""
    spans = [claim.until - game.now] if (claim := game.offers.get("claim")) else []
    if (clock := game.clock) and clock.running:
        spans.append(clock.left(game.now)[clock.side] + clock.held_for(game.now))
    return min(spans, default=None)


def _urgency(game: Game) -> tuple[float, datetime]:
    seconds = seconds_to_move(game)
    return inf if seconds is None else seconds, game.waiting_since
