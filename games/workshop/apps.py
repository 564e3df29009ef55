from importlib import import_module

from django.apps import AppConfig


class WorkshopConfig(AppConfig):
    name = "games.workshop"

    def ready(self) -> None:
        for module in ("receivers", "balance.runs"):
            import_module(f"games.workshop.{module}")
