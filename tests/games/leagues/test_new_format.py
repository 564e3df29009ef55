"""A format is two functions and one declaration, as games/leagues/formats/__init__.py says."""

import pytest

from games.leagues.formats import sides
from games.leagues.formats.registry import FORMATS, Format
from tests.games.leagues.organising import new_season, play_out, table


def pair_neighbours(stage):
    ranked = sorted(stage.active, key=lambda player: -stage.points[player])
    pairs = zip(ranked[::2], ranked[1::2], strict=True)
    return [sides.seat(stage, pair, board) for board, pair in enumerate(pairs, 1)]


LADDER = Format("ladder", "Ladder", pair_neighbours, lambda stage: 2 - stage.rounds_paired)


@pytest.mark.django_db
def test_a_declared_format_is_played_to_a_champion_and_shown(owner, client, monkeypatch):
    monkeypatch.setitem(FORMATS, LADDER.slug, LADDER)
    season = new_season(owner, format="ladder")
    play_out(season, owner)
    # Ann beats Bob and Cat beats Dev. Then Ann beats Cat and Bob beats Dev.
    assert dict(table(season)) == {"Ann": 2, "Bob": 1, "Cat": 1, "Dev": 0}
    assert season.champion.name == "Ann"
    stage = season.stages.get()
    for page in (season, stage, stage.rounds.last()):
        assert "Ann" in client.get(page.get_absolute_url()).text
