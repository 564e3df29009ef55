from importlib import import_module

from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "games.play"

    def ready(self) -> None:
        for follower in (
            "lobby.arrivals",
            "computer.turns",
            "clocks.deadlines",
            "actions.handovers",
            "clocks.reminders",
            "lobby.unfilled",
        ):
            import_module(f"games.play.{follower}")
