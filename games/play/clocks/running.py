"""Keeping a game's clocks in step with its play. The caller must hold the game's lock."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone

from games.play.clocks.clock import Clock
from games.play.clocks.time_controls import MINUTE, Correspondence, Live
from games.play.models import Game, Seat
from games.play.store.appending import stop

GRACE = MINUTE
"""How long a live clock waits for a player who has not yet seen the board."""


def pass_move(game: Game, side: int) -> None:
    """Switch the clock to this side. Every decision calls this, so standing orders earn increments too."""
    if (clock := game.clock) and game.control and clock.side != side:
        game.clock = clock.handed_over(game.control, game.now)


def run_clock(game: Game) -> None:
    """Start, stop or resume the clock after a change. It runs only while a person is to move."""
    if game.control and (seat := game.deciding_seat):
        clock = game.clock or Clock.start(game.control, game.arranged, seat.side, game.now)
        running, waiting = bool(game.deciders), seat.key in clock.absent
        if (running, waiting) != (clock.running, clock.waiting):
            clock = clock.changed(game.now, running=running, waiting=waiting)
        game.clock = clock


def hold(game: Game, until: datetime | None) -> None:
    """Keep both clocks from running before this time, in place of any earlier hold. None lifts the hold."""
    run_clock(game)
    if clock := game.clock:
        moment = game.now + (until - timezone.now()).total_seconds() if until else None
        game.clock = clock.changed(game.now, held_until=moment)


def restart_move(game: Game) -> None:
    """Give the deciding side of a correspondence game its whole time for a move again."""
    if (clock := game.clock) and game.deciding_seat and isinstance(game.control, Correspondence):
        game.clock = clock.refilled(game.control, game.now)


def wait_for(game: Game, seats: Iterable[Seat]) -> None:
    """Keep a live clock from running against these seats' players until they arrive or `GRACE` has passed."""
    run_clock(game)
    if (clock := game.clock) and isinstance(game.control, Live):
        absent = tuple(dict.fromkeys(seat.key for seat in seats if seat.player_id))
        game.clock = clock.changed(game.now, absent=absent, grace_until=game.now + GRACE)
        run_clock(game)


def is_absent(game: Game, player_id: int | None) -> bool:
    """Say whether a live game has begun whose board this player has not yet seen."""
    absent = game.clock_state.get("absent", ()) if game.clock_state and game.deciding_seat else ()
    return any(seat.key in absent for seat in game.seats_of(player_id))


def note_arrival(game: Game, player_id: int | None) -> None:
    """Stop waiting for this player, who has seen the board."""
    if is_absent(game, player_id) and (clock := game.clock):
        theirs = {seat.key for seat in game.seats_of(player_id)}
        game.clock = clock.changed(game.now, absent=tuple(key for key in clock.absent if key not in theirs))


def time_to_spare(game: Game) -> float | None:
    """Return the fewest seconds before a clock or a claim could end the game, or None if it has neither."""
    spans = list(game.clock.left(game.now)) if game.clock else []
    if claim := game.offers.get("claim"):
        spans.append(claim.until - game.now)
    return min(spans, default=None)


def overdue(game: Game) -> bool:
    claim = game.offers.get("claim")
    return bool(game.clock and game.clock.has_run_out(game.now)) or bool(claim and claim.until <= game.now)


def forfeit(game: Game) -> None:
    """End an overdue game. It becomes unrated if nobody had moved and it could have been aborted."""
    seat = game.deciding_seat
    assert seat
    if not game.arranged and not has_begun(game):
        game.rated = False
    on_time = game.clock and game.clock.has_run_out(game.now)
    stop(game, 0 if seat.side else 1, "time" if on_time else "abandoned")


def has_begun(game: Game) -> bool:
    """Say whether any person has made a move."""
    people = [seat.key for seat in game.seating if not seat.pilot]
    return game.seq > 0 and game.rows.filter(seat__in=people).exists()
