"""Reminders by mail to whoever is to move. Moving cancels a reminder, but having the page open does not."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.due.work import Work
from games.notices.mail import can_reach, send_later, signed_in_link
from games.play.clocks.time_controls import HOUR, Correspondence, in_words
from games.play.lobby.my_games import awaiting, seconds_to_move
from games.play.models import Game, Status
from games.play.signals import Before
from games.players.models import Player

GRACE = timedelta(minutes=5)
LONGEST_WARNING = 24 * HOUR
"""A player is warned with a quarter of the move's time left, but with no more than this many seconds left."""


def _playing(game_id: str) -> Game | None:
    """Lock and return the game if it is in play, so that no move can come before the job ends."""
    return Game.objects.select_for_update().filter(pk=game_id, status=Status.PLAYING).first()


def _tell(game: Game, topic: str, subject: str, news: str) -> None:
    seconds = seconds_to_move(game)
    left = "" if seconds is None else f" You have {in_words(seconds)} left."
    body = f"{news}{left}\n\nPlay: {signed_in_link(game.get_absolute_url())}\n"
    for player in game.deciders:
        send_later(player, topic, subject, body)


@transaction.atomic
def tell_of_turn(game_id: str) -> datetime | None:
    if game := _playing(game_id):
        if (quiet := game.waiting_since + GRACE) > timezone.now():
            return quiet
        _tell(
            game,
            "turn",
            f"Your move in {game.title}",
            f"It is your move in {game.title}, a game of {game.ruleset.title}.",
        )
    TURN_MAIL.cancel(game_id)
    return None


def _until_warning(game: Game) -> float | None:
    seconds = seconds_to_move(game)
    if seconds is None or not isinstance(game.control, Correspondence):
        return None
    return seconds - min(game.control.bank / 4, LONGEST_WARNING)


@transaction.atomic
def warn(game_id: str) -> datetime | None:
    if game := _playing(game_id):
        if "claim" in game.offers:
            news = "The other side claims that you have left. Move, or say that you are still there."
            _tell(game, "clock", f"{game.title} is claimed as abandoned", news)
        elif (wait := _until_warning(game)) is not None:
            if wait > 1:
                # A holiday or a pause can end early, so check again at least every hour.
                return timezone.now() + timedelta(seconds=min(wait, HOUR))
            _tell(
                game,
                "clock",
                f"Your time is running out in {game.title}",
                "Unless you move, you will lose on time.",
            )
    WARNINGS.cancel(game_id)
    return None


TURN_MAIL = Work("turn-mail", tell_of_turn)
WARNINGS = Work("clock-warning", warn)


def schedule_reminders(game: Game, before: Before | None, **signal: object) -> None:
    seat = game.deciding_seat
    if seat is None or not settings.SENDS_MAIL or all(player.is_guest for player in game.deciders):
        return
    if "claim" in game.offers and not (before and before.claimed):
        WARNINGS.schedule(game.id)
    if not (before and before.side == seat.side and before.deciders >= set(game.deciders)):
        _remind(game, timezone.now() + timedelta(hours=1))
    elif before.seq == game.seq and "claim" not in game.offers and (_until_warning(game) or 0) > 1:
        # The player may have been given more time after their warning, and then needs another.
        WARNINGS.schedule(game.id)


def _remind(game: Game, warning_check: datetime) -> None:
    if game.control or len({each.player_id for each in game.seating if each.player_id}) > 1:
        TURN_MAIL.schedule(game.id, timezone.now() + GRACE)
    if "claim" in game.offers:
        WARNINGS.schedule(game.id)
    elif isinstance(game.control, Correspondence):
        WARNINGS.schedule(game.id, warning_check)


def catch_up(player: Player, **signal: object) -> None:
    """Set the reminders for the moves that were already waiting when mail began to reach this player."""
    if can_reach(player):
        for game in awaiting(player.pk):
            _remind(game, timezone.now())
