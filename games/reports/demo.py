"""The demonstration club's report, which the computer drafts from the best of the club's games."""

from django.db import transaction

from games.leagues.models import Club, Leg
from games.play.models import Game, Status
from games.reports import audiences, writing
from games.reports.drafts.draft import draft_of
from games.reports.drafts.turning_points import Fight
from games.reports.models import Audience, Report


def demo_report(club: Club) -> Report | None:
    """Return the club's report. If it has none, draft one on the finished game with the most to tell."""
    if report := Report.objects.filter(club=club, author=None).first():
        return report
    played = Leg.objects.filter(match__round__stage__season__club=club).values("game")
    fights = [Fight(game) for game in Game.objects.filter(pk__in=played, status=Status.FINISHED)]
    if not fights:
        return None
    game = max(fights, key=_interest).game
    title, notes = draft_of(game)
    with transaction.atomic():
        audiences.share(report := writing.create(game, None, title, notes), Audience.PUBLIC, club)
    return report


def _interest(fight: Fight) -> tuple[bool, float]:
    """Rank a fight first by whether anyone was hit, and then by its shots and its changes of fortune."""
    results, chances = [each.fire.result for each in fight.shots], fight.chances[:-2] or [0.5]
    return "hit" in results, min(len(results), 6) / 6 + max(chances) - min(chances)
