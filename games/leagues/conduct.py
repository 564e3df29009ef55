"""What a game's rows say of how its sides behaved."""

from datetime import datetime, timedelta

from games.leagues.models import Match
from games.play.clocks.clock import Clock
from games.play.models import Game


def sides_moved(game: Game) -> tuple[bool, bool]:
    rows = game.rows.all()
    if game.ending and game.ending.reason == "resign":
        rows = rows.filter(seq__lt=game.seq)
    keys = set(rows.values_list("seat", flat=True).distinct())
    sides = {seat.side for seat in game.seating if seat.key in keys}
    return 0 in sides, 1 in sides


def time_waited(match: Match, game: Game, now: datetime) -> tuple[timedelta, timedelta]:
    """Return how long each side of a game in play has had the move, apart from while its fixture was held."""
    side_of, waited = {seat.key: seat.side for seat in game.seating}, [timedelta(), timedelta()]
    since = game.created
    for key, until in [*game.rows.order_by("seq").values_list("seat", "created"), (game.deciding, now)]:
        if key in side_of:
            waited[side_of[key]] += match.time_unheld(since, until)
            since = until
    return waited[0], waited[1]


def time_paused(game: Game) -> timedelta:
    """By both sides' agreement, counting the whole of a pause under way. A holiday is not agreed."""
    if game.control is None or (clock := game.clock) is None:
        return timedelta()
    allowance = Clock.start(game.control, game.arranged, side=0, now=0).pause_allowance
    return timedelta(seconds=allowance - clock.pause_allowance)


def may_be_paused(game: Game) -> bool:
    return bool(game.clock and game.clock.paused_until)
