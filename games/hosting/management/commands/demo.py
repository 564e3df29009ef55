from typing import Any

from django.core.management import BaseCommand

from games.hosting.starting_up import migrate
from games.leagues.clubs.demo import demo_club


class Command(BaseCommand):
    help = (
        "Add a club of computer pilots, with a finished cup and a season in progress. They play every game."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        path = demo_club(self.stdout.write).get_absolute_url()
        self.stdout.write(f"The demonstration club is at {path}. Start the site to see it.")
