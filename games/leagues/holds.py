"""Holding a fixture's clocks until the time that its players have agreed, or for an organiser."""

from datetime import datetime

from django.utils import timezone

from games.due.work import Work
from games.leagues.journal import locked
from games.leagues.models import Club, Match
from games.play.actions.transaction import changing
from games.play.clocks import running


def hold(match: Match, until: datetime) -> None:
    """Keep the fixture's clocks from running before this time, in place of any hold under way.

    Call it under the club's lock. A live game is never held, since it begins when both players are ready.
    """
    if match.round.is_live:
        return
    now = timezone.now()
    spans = [(start, min(end, now)) for start, end in match.held_spans]
    match.holds = [[start.isoformat(), end.isoformat()] for start, end in (*spans, (now, until))]
    match.save(update_fields=["holds"])
    hold_games(match)


def hold_games(match: Match) -> None:
    """Pass the fixture's hold on to its games. Whoever is to move has a whole move's time after it."""
    for leg in match.leg_list:
        if leg.game_id and not leg.how:
            with changing(leg.game_id) as game:
                running.hold(game, match.held_until)
                running.restart_move(game)


def _hold_stored_games(match_id: str) -> None:
    for club in Club.objects.filter(seasons__stages__rounds__matches=int(match_id)):
        with locked(club.pk):
            for match in Match.objects.filter(pk=match_id):
                hold_games(match)


STORED_HOLDS = Work("league-hold", _hold_stored_games)
"""A migration schedules this for each stored fixture that has an agreed time or an empty seat."""
