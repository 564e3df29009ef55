"""Keeping the stored ratings up to date as games end and as their results are corrected."""

from collections import defaultdict
from dataclasses import asdict

from django.db import transaction
from django.db.models import Max, QuerySet

from games.due.work import Work
from games.leagues.fixtures import conduct
from games.leagues.formats.margins import How, Outcome
from games.leagues.models import RatedResult, RatingChange
from games.leagues.ratings.formula import RatedGame, Rating, rate
from games.play.models import Game, Seat


def note_ending(game: Game) -> None:
    """Store a rated game's result and schedule its rating. Call this in the transaction that ends it."""
    ending = game.ending
    if ending and game.rated and all(seat.player_id for seat in game.seating):
        RatedResult.objects.create(
            game=game,
            ruleset_slug=game.ruleset_slug,
            how=ending.reason,
            winner=ending.winner,
            begun=all(conduct.sides_moved(game)),
        )
        RATINGS.schedule(game.pk)


def correct_rating(game_id: str, outcome: Outcome) -> None:
    results = RatedResult.objects.filter(game_id=game_id)
    if results.update(how=outcome.how, winner=outcome.winner, applied=False):
        RATINGS.schedule(game_id)


def latest(changes: QuerySet[RatingChange]) -> QuerySet[RatingChange]:
    """Return each player's last change among these, which must all be of one ruleset."""
    return RatingChange.objects.filter(
        pk__in=changes.values("player").annotate(last=Max("pk")).values("last")
    )


def changes_in(ruleset_slug: str) -> QuerySet[RatingChange]:
    return RatingChange.objects.filter(result__ruleset_slug=ruleset_slug)


@transaction.atomic
def bring_up_to_date(ruleset_slug: str) -> None:
    """Work a ruleset's ratings out again, from the earliest result that is new or corrected."""
    results = RatedResult.objects.filter(ruleset_slug=ruleset_slug).order_by("pk")
    if (first := results.filter(applied=False).first()) is None:
        return
    # Any two workers both lock the newest result that they can both see, so they take turns.
    stale = list(results.filter(pk__gte=first.pk).select_for_update())
    span = results.filter(pk__range=(first.pk, stale[-1].pk))
    RatingChange.objects.filter(result__in=span).delete()
    seats = Seat.objects.filter(game__rated_result__in=span, player__isnull=False)
    sides: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for game_id, side, player in seats.values_list("game_id", "side", "player__pk"):
        sides[game_id][side].append(player)
    earlier = changes_in(ruleset_slug).filter(player__in=seats.values("player"), result__lt=first.pk)
    start: dict[int, Rating] = {change.player_id: change.rating for change in latest(earlier)}
    by_game = {result.game_id: result for result in stale}
    games = (RatedGame(r.game_id, sides[r.game_id], Outcome(How(r.how), r.winner), r.begun) for r in stale)
    RatingChange.objects.bulk_create(
        RatingChange(result=by_game[change.game], player_id=change.player, **asdict(change.after))
        for change in rate(games, start)[1]
    )
    for result in stale:
        result.applied = True
    RatedResult.objects.bulk_update(stale, ["applied"], batch_size=500)


def _rate(game_id: str) -> None:
    if result := RatedResult.objects.filter(game_id=game_id).first():
        bring_up_to_date(result.ruleset_slug)


RATINGS = Work("rating", _rate)
