"""The demonstration club, whose members are computer pilots that really play its games."""

from collections.abc import Callable
from typing import Any

from django.utils import timezone

from games.leagues.fixtures.results import result_text
from games.leagues.formats.registry import DOUBLE_ROUND_ROBIN, KNOCKOUT
from games.leagues.formats.schedules import Policy
from games.leagues.models import Club, Season
from games.leagues.seasons import aces, interventions, setup
from games.leagues.seasons.ledger import Ledger
from games.leagues.seasons.progress import advance
from games.leagues.seasons.scenarios import scenarios_of
from games.play.computer.turns import play_on
from games.play.live import pushes

DIVISIONS = {
    "First division": ("Kestrel", "Merlin", "Osprey", "Goshawk"),
    "Second division": ("Gannet", "Petrel", "Curlew", "Skua"),
}
PILOT = "rookie"
SCENARIOS = ("india-pakistan-1965", "korea-1950", "mirror")
"""The scenarios of the first rounds. The last round is left open, for the site to play while you watch."""

Report = Callable[[str], None]


def demo_club(report: Report) -> Club:
    """Return the demonstration club. If there is none, found it and play its games, reporting each result."""
    if (club := Club.objects.filter(demo=True).first()) is None:
        club = _found_club()
        with pushes.unwatched():
            _play_cup(club, report)
            _begin_league(club, report)
    return club


def _found_club() -> Club:
    about = "A club to look around in. Its members are the site’s computer pilots, who played every game."
    club = Club.objects.create(name="Demonstration Squadron", about=about, open=False, demo=True)
    for division, names in DIVISIONS.items():
        for name in names:
            club.members.create(name=f"{name} (computer)", pilot=PILOT, division=division)
    return club


def _terms(club: Club, scenario: str) -> dict[str, Any]:
    return next(each for each in scenarios_of(club) if each.key == f"jet-duel/{scenario}").terms(None)


def _new_season(club: Club, divisions: list[str], **settings: Any) -> Season:
    now = timezone.now()
    season = Season(
        club=club,
        rated=False,
        start_day=now.date(),
        start_time=now.time(),
        zone="UTC",
        round_days=14,
        policy=Policy.AS_IT_STANDS,
        **_terms(club, SCENARIOS[0]),
        **settings,
    )
    setup.create(season, divisions, None)
    return season


def _play_cup(club: Club, report: Report) -> None:
    cup = _new_season(club, ["Cup"], name="Demonstration Cup", format=KNOCKOUT.slug)
    cup.entries.exclude(member__division=next(iter(DIVISIONS))).delete()
    setup.start(cup, None, at_once=True)
    while Ledger(cup).open_legs:
        _play_open_games(cup, report)


def _begin_league(club: Club, report: Report) -> None:
    season = _new_season(
        club,
        list(DIVISIONS),
        name="Demonstration League",
        format=DOUBLE_ROUND_ROBIN.slug,
        every_days=14,
    )
    for number, scenario in enumerate(SCENARIOS[1:], 2):
        setup.plan_round(season, number, _terms(club, scenario), None)
    setup.start(season, None, at_once=True)
    for number in range(2, len(SCENARIOS) + 1):
        _play_open_games(season, report)
        for stage in season.stages.all():
            interventions.open_early(stage, number, None)


def _play_open_games(season: Season, report: Report) -> None:
    for leg in Ledger(season).open_legs:
        while leg.game_id and play_on(leg.game_id):
            pass
        aces.count(leg)
        advance(season.pk)
        leg.refresh_from_db()
        report(f"{season}, round {leg.match.round.number}: {result_text(leg)}.")
