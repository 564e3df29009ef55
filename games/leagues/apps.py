from importlib import import_module

from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "games.leagues"

    def ready(self) -> None:
        import_module("games.leagues.receivers")
