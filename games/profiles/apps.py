from importlib import import_module

from django.apps import AppConfig


class ProfilesConfig(AppConfig):
    name = "games.profiles"

    def ready(self) -> None:
        import_module("games.profiles.receivers")
