"""Requests other than moves, such as draws, pauses and holidays. Any player speaks for their side."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from django.utils import timezone

from games.play.actions import handovers
from games.play.actions.moves import held_seats
from games.play.actions.transaction import changing
from games.play.clocks import deadlines
from games.play.clocks.clock import Clock
from games.play.clocks.running import has_begun
from games.play.clocks.time_controls import DAY, MINUTE, Correspondence, in_words
from games.play.models import Game, Offer, Status
from games.play.refusals import Conflict, Forbidden, Illegal, Refusal
from games.play.store.appending import stop
from games.players.limits import Limit

Request = Literal[
    "offer-draw",
    "accept-draw",
    "decline-draw",
    "offer-pause",
    "accept-pause",
    "decline-pause",
    "offer-resume",
    "accept-resume",
    "decline-resume",
    "abort",
    "holiday",
    "end-holiday",
    "claim",
    "decline-claim",
    "offer-substitute",
    "accept-substitute",
    "decline-substitute",
    "offer-computer",
    "accept-computer",
    "decline-computer",
    "decline-seat-link",
]
"""Every request that a player can make. To withdraw an offer, its own side declines it."""

REQUESTS = Limit(30, "offers and answers")
SHORTEST_HOLD = MINUTE


@dataclass(frozen=True)
class ClaimTerms:
    quiet: int
    """Seconds without a move before a game can be claimed."""
    notice: int
    """Seconds that the other side then has to answer."""


LIVE_CLAIM, UNTIMED_CLAIM = ClaimTerms(5 * MINUTE, 2 * MINUTE), ClaimTerms(3 * DAY, 4 * DAY)


def ask(game_id: str, player_id: int | None, request: Request, seconds: int = 0) -> Game:
    """Carry out a request, or raise a `Refusal`. `seconds` is the length of a holiday or a pause."""
    if player_id:
        REQUESTS.spend(player_id)
    return grant(game_id, player_id, request, seconds)


def grant(game_id: str, player_id: int | None, request: Request, seconds: int) -> Game:
    """Carry out a request as `ask` does, for a caller that applies a rate limit of its own."""
    with changing(game_id) as game:
        side = held_seats(game, player_id)[0].side
        check(game, player_id, request, seconds)
        _carry_out(game, player_id or 0, side, request, seconds)
    return game


def may(game: Game, player_id: int | None, request: Request, seconds: int = 0) -> bool:
    try:
        check(game, player_id, request, seconds)
    except Refusal:
        return False
    return True


def check(game: Game, player_id: int | None, request: Request, seconds: int) -> None:
    sides = {seat.side for seat in held_seats(game, player_id)}
    if game.status != Status.PLAYING:
        raise Conflict("The game is over." if game.status == Status.FINISHED else "A seat is still empty.")
    if request == "abort":
        _check_abort(game)
        return
    if len(sides) > 1:
        raise Forbidden("You hold seats on both sides, so you cannot speak for either.")
    [side], (verb, _, kind) = sides, request.partition("-")
    if request == "holiday":
        _check_holiday(game, side, seconds)
    elif request == "end-holiday":
        if not _clock_of(game).away_for(side, game.now):
            raise Conflict("Your side is not on holiday.")
    elif verb == "offer" and kind in handovers.KINDS:
        handovers.check(game, player_id, kind)
    elif not _faces_people(game, side) and kind != "seat-link":
        raise Forbidden("The other side is all computer pilots, and they answer no offers.")
    elif request == "claim":
        _check_claim(game, side)
    else:
        _check_offer(game, side, verb, kind, seconds)


def _faces_people(game: Game, side: int) -> bool:
    return any(not seat.pilot for seat in game.seating if seat.side != side)


def _check_abort(game: Game) -> None:
    if game.arranged:
        raise Forbidden("This game was arranged by an organiser, so its players cannot abort it.")
    if has_begun(game):
        raise Conflict("The first move has been made. You can resign or offer a draw, but not abort.")


def _clock_of(game: Game) -> Clock:
    if game.clock is None:
        raise Conflict("This game has no clock to stop.")
    return game.clock


def _check_holiday(game: Game, side: int, seconds: int) -> None:
    if not isinstance(game.control, Correspondence):
        raise Conflict("Only correspondence games have holidays.")
    clock = _clock_of(game)
    if clock.away_for(side, game.now):
        raise Conflict("Your side is on holiday already.")
    _check_length("holiday", seconds, clock.holiday_allowance[side])


def _check_length(what: str, seconds: int, allowance: float) -> None:
    if seconds < SHORTEST_HOLD:
        raise Illegal(f"A {what} lasts at least {in_words(SHORTEST_HOLD)}.", "request")
    if seconds > allowance:
        raise Illegal(f"That is more than the {in_words(allowance)} of {what} left in this game.", "request")


def _check_offer(game: Game, side: int, verb: str, kind: str, seconds: int) -> None:
    offer = game.offers.get(kind)
    if verb == "offer":
        if offer:
            raise Conflict("That has been offered already, and is waiting for an answer.")
    elif offer is None:
        raise Conflict("That offer no longer stands.")
    elif verb == "decline":
        return
    elif offer.side == side:
        raise Forbidden("Only the other side can accept your offer.")
    elif kind == "pause" and seconds != offer.seconds:
        raise Conflict(f"The pause now on offer is for {in_words(offer.seconds)}.")
    if kind == "pause":
        if _clock_of(game).paused_for(game.now):
            raise Conflict("The clocks are paused already.")
        _check_length("pause", seconds, _clock_of(game).pause_allowance)
    elif kind == "resume" and not _clock_of(game).paused_for(game.now):
        raise Conflict("The clocks are not paused.")


def claim_terms(game: Game) -> ClaimTerms:
    return LIVE_CLAIM if game.control else UNTIMED_CLAIM


def _check_claim(game: Game, side: int) -> None:
    if isinstance(game.control, Correspondence) or (game.control and game.arranged):
        raise Conflict("In this game only the clock decides that a side has left.")
    seat, quiet = game.deciding_seat, timedelta(seconds=claim_terms(game).quiet)
    if seat is None or seat.side == side or seat.pilot:
        raise Conflict("A game can be claimed only while a person on the other side is to move.")
    if "claim" in game.offers:
        raise Conflict("The game has been claimed already.")
    if game.clock and game.clock.paused_for(game.now):
        raise Conflict("A game cannot be claimed while its clocks are paused.")
    if timezone.now() < game.waiting_since + quiet:
        raise Conflict(f"A game can be claimed after {in_words(quiet.total_seconds())} without a move.")


def _carry_out(game: Game, player_id: int, side: int, request: Request, seconds: int) -> None:
    verb, _, kind = request.partition("-")
    if verb == "offer" and kind in handovers.KINDS:
        game.note_offer(kind, Offer(side, player=player_id))
        if not _faces_people(game, side):
            handovers.carry_out(game, kind, game.offers[kind])
    elif verb == "accept" and kind in handovers.KINDS:
        handovers.carry_out(game, kind, game.offers[kind])
    elif verb == "offer":
        game.note_offer(kind, Offer(side, seconds if kind == "pause" else 0))
    elif verb == "decline":
        game.drop_offers(kind)
        if kind == "claim":
            game.waiting_since = timezone.now()
        elif kind == "seat-link":
            game.invitations.all().delete()
    elif request == "accept-draw":
        stop(game, None, "agreed")
    elif verb == "accept":
        game.clock = _clock_of(game).paused(seconds if kind == "pause" else 0, game.now)
        game.drop_offers("pause", "resume", "claim")
    elif request == "abort":
        game.rated = False
        stop(game, None, "abandoned")
    elif request == "claim":
        game.note_offer("claim", Offer(side, until=game.now + claim_terms(game).notice))
        deadlines.watch(game)
    else:
        game.clock = _clock_of(game).on_holiday(side, seconds if request == "holiday" else 0, game.now)
