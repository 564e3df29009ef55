from importlib import import_module

from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "games.play"

    def ready(self) -> None:
        for follower in ("arrivals", "computers", "deadlines", "handovers", "reminders", "waiting"):
            import_module(f"games.play.{follower}")
