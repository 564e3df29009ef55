"""The signals by which leagues hear that a game has ended, or that a player exports their data or departs."""

from datetime import timedelta

from django.dispatch import receiver

from games.due.work import Work
from games.leagues.clubs import own_data
from games.leagues.models import Leg
from games.leagues.ratings import store
from games.leagues.seasons import aces
from games.leagues.seasons.progress import advance
from games.play.models import Game, Status
from games.play.signals import Before, game_changed
from games.players.signals import departing, exporting


def _take_result(game_id: str) -> None:
    if leg := Leg.objects.filter(game_id=game_id).select_related("match__round__stage").first():
        aces.count(leg)
        advance(leg.match.round.stage.season_id)


# A job for each game, not for its season: a move must never wait for the club's lock.
RESULTS = Work("league-result", _take_result, lease=timedelta(minutes=1))


@receiver(game_changed)
def game_ended(game: Game, before: Before | None, **signal: object) -> None:
    if game.status == Status.FINISHED and not (before and before.status == Status.FINISHED):
        store.note_ending(game)
        if game.arranged:
            RESULTS.schedule(game.pk)


exporting.connect(own_data.export)
departing.connect(own_data.forget)
