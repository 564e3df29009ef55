"""The fight that the front page plays: a live one if there is one, and otherwise the shipped record."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from games.boards.contract import Moment
from games.boards.film.takes import Setting, Take, has_film, setting_of, take_of
from games.boards.registry import presenter_for
from games.play.lobby.listings import featured, games_to_watch
from games.play.lobby.my_games import games_of
from games.play.store import films
from games.play.store.rows import moments_of
from rules.core.record_files import read_record
from rules.registry import ruleset_named

RECORD = Path(__file__).with_name("showpiece.json")
"""A game of `vietnam-1972` between two computer veterans."""
LEAST_ROWS = 24
"""A live game with fewer rows than this has too little flying to show."""


class Showpiece(msgspec.Struct, frozen=True):
    title: str
    link: str
    """The address of the live game, or "" for the shipped record."""
    setting: Setting
    takes: Sequence[Take | msgspec.Raw]


def showpiece_for(viewer: int | None) -> Showpiece:
    """Return the latest moves of the featured game, leaving out the viewer's own games."""
    games = games_to_watch().filter(seq__gte=LEAST_ROWS).exclude(pk__in=games_of(viewer))
    if chosen := featured(games):
        game = games.model.objects.get(pk=chosen.pk)
        presenter, [start] = presenter_for(game.ruleset_slug), moments_of(game, 0, 0)
        if has_film(presenter, start):
            takes = films.takes_of(game, films.page_from(game, max(0, game.seq + 1 - films.PAGE)))
            return Showpiece(game.title, game.get_absolute_url(), setting_of(presenter, start), takes)
    return shipped()


@cache
def shipped() -> Showpiece:
    record = read_record(RECORD.read_bytes(), ruleset_named)
    ruleset, presenter = ruleset_named(record.ruleset), presenter_for(record.ruleset)
    scenario = ruleset.load_scenario(record.scenario)
    moments, memory = [Moment(ruleset, scenario, row) for row in record.rows], presenter.memory(scenario)
    takes = [take_of(presenter, moments[max(0, seq - memory) : seq + 1]) for seq in range(len(moments))]
    return Showpiece(ruleset.scenario_title(scenario), "", setting_of(presenter, moments[0]), takes)
