"""Adds Tail Chase to a process. A game that ships is named in the two registries instead."""

import os

import django

from rules.registry import register
from tests.toy.ruleset import TailChase


def add_the_toy(settings: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", settings)
    django.setup()
    # Presenters can be imported only once Django is set up.
    from games.boards.registry import PRESENTERS
    from tests.toy.presenter import TailChasePresenter

    register(TailChase())
    PRESENTERS["tail-chase"] = TailChasePresenter()
