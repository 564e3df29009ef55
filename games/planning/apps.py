from importlib import import_module

from django.apps import AppConfig


class PlanningConfig(AppConfig):
    name = "games.planning"

    def ready(self) -> None:
        import_module("games.planning.receivers")
