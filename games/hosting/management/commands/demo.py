from typing import Any

from django.core.management import BaseCommand

from games.hosting.starting_up import migrate
from games.leagues.clubs.demo import demo_club
from games.reports.demo import demo_report


class Command(BaseCommand):
    help = (
        "Add a club of computer pilots, who play a whole cup and part of a season, and a report on one game."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        club = demo_club(self.stdout.write)
        if report := demo_report(club):
            self.stdout.write(f"The computer’s report on one of its games is at {report.get_absolute_url()}.")
        path = club.get_absolute_url()
        self.stdout.write(f"The demonstration club is at {path}. Start the site to see it.")
