from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from games.hosting.starting_up import migrate
from games.leagues import aces, planning, rulings
from games.leagues.formats.events import Format
from games.leagues.formats.schedules import Policy
from games.leagues.ledger import Ledger
from games.leagues.models import Club, Season
from games.leagues.results import result_text
from games.leagues.running import advance
from games.leagues.scenarios import scenarios_of
from games.play.computer.turns import play_on
from games.play.live import pushes

DIVISIONS = {
    "First division": ("Kestrel", "Merlin", "Osprey", "Goshawk"),
    "Second division": ("Gannet", "Petrel", "Curlew", "Skua"),
}
PILOT = "rookie"
SCENARIOS = ("india-pakistan-1965", "korea-1950", "mirror")
"""One for each of the first rounds. The last of them is left open, for the site to play while you watch."""


class Command(BaseCommand):
    help = (
        "Add a club of computer pilots, with a finished cup and a season in progress. They play every game."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        if (club := Club.objects.filter(demo=True).first()) is None:
            club = self.found_club()
            with pushes.unwatched():
                self.play_cup(club)
                self.begin_league(club)
        self.stdout.write(
            f"The demonstration club is at {club.get_absolute_url()}. Start the site to see it."
        )

    def found_club(self) -> Club:
        about = "A club to look around in. Its members are the site’s computer pilots, who played every game."
        club = Club.objects.create(name="Demonstration Squadron", about=about, open=False, demo=True)
        for division, names in DIVISIONS.items():
            for name in names:
                club.members.create(name=f"{name} (computer)", pilot=PILOT, division=division)
        return club

    def terms(self, club: Club, scenario: str) -> dict[str, Any]:
        return next(each for each in scenarios_of(club) if each.key == f"jet-duel/{scenario}").terms(None)

    def new_season(self, club: Club, divisions: list[str], **settings: Any) -> Season:
        now = timezone.now()
        season = Season(
            club=club,
            rated=False,
            start_day=now.date(),
            start_time=now.time(),
            zone="UTC",
            round_days=14,
            policy=Policy.AS_IT_STANDS,
            **self.terms(club, SCENARIOS[0]),
            **settings,
        )
        planning.create(season, divisions, None)
        return season

    def play_cup(self, club: Club) -> None:
        cup = self.new_season(club, ["Cup"], name="Demonstration Cup", format=Format.KNOCKOUT)
        cup.entries.exclude(member__division=next(iter(DIVISIONS))).delete()
        planning.start(cup, None, at_once=True)
        while Ledger(cup).open_legs:
            self.play_open_games(cup)

    def begin_league(self, club: Club) -> None:
        season = self.new_season(
            club,
            list(DIVISIONS),
            name="Demonstration League",
            format=Format.DOUBLE_ROUND_ROBIN,
            every_days=14,
        )
        for number, scenario in enumerate(SCENARIOS[1:], 2):
            planning.plan_round(season, number, self.terms(club, scenario), None)
        planning.start(season, None, at_once=True)
        for number in range(2, len(SCENARIOS) + 1):
            self.play_open_games(season)
            for stage in season.stages.all():
                rulings.open_early(stage, number, None)

    def play_open_games(self, season: Season) -> None:
        for leg in Ledger(season).open_legs:
            while leg.game_id and play_on(leg.game_id):
                pass
            aces.count(leg)
            advance(season.pk)
            leg.refresh_from_db()
            self.stdout.write(f"{season}, round {leg.match.round.number}: {result_text(leg)}.")
