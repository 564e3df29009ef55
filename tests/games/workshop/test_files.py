"""Scenario files as people write and save them."""

import tomllib
from copy import deepcopy
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.workshop.scenarios.files import read_file, read_text, write_file
from rules.core.contract import InvalidData
from rules.registry import RULESETS
from tests.games.workshop.filling import every_game, every_game_with_a_form, own_copy

JET_DUEL = RULESETS["jet-duel"]
CAPITAL = (Path(__file__).parent / "cases" / "scenario-band-capital.toml").read_text("utf-8")
PROSE = {"title", "briefing", "notes", "name", "hex", "altitude", "hexes", "targets", "short_name", "slug"}


def files_of(ruleset):
    return [write_file(ruleset, ruleset.dump_scenario(each)) for each in ruleset.scenarios().values()]


def lines_with_a_choice(ruleset):
    """Yield one file and line for each key of the game whose value is a choice or a slug."""
    seen = set(PROSE)
    if ruleset.slug == "dogfight":
        seen ^= {"aircraft", "altitude"}
    if ruleset.slug == "fighter-duel-lite":
        seen.add("aircraft")
    for toml in files_of(ruleset):
        for line in toml.splitlines():
            key, _, value = line.partition(' = "')
            if value and key.isidentifier() and key not in seen and "[flights.aircraft" not in toml:
                seen.add(key)
                yield toml, line, key, value.removesuffix('"')


def test_a_band_with_a_capital_is_read():
    assert read_file(JET_DUEL, CAPITAL.encode())["band"] == "low"


@every_game_with_a_form
def test_every_choice_is_read_in_any_case_and_an_unknown_one_is_refused_with_the_choices(ruleset):
    cases = list(lines_with_a_choice(ruleset))
    assert len(cases) >= 3
    for toml, line, key, value in cases:
        typed = f'{key} = "{value.swapcase().replace("-", " ")} "'
        assert read_text(ruleset, toml.replace(line, typed, 1)) == read_text(ruleset, toml), line
        with pytest.raises(InvalidData) as refusal:
            read_file(ruleset, toml.replace(line, f'{key} = "zeppelin"', 1).encode())
        assert value in str(refusal.value).partition("zeppelin")[2], line


@pytest.mark.parametrize(
    ("good", "bad", "said"),
    [
        (
            '"green", "green"',
            '"Green", "Ace"',
            "Flight 2, pilot 2: 'Ace' is not a choice. Give one of: green, ",
        ),
        ("year = 1950", 'year = "then"', "Year: Give a whole number from 1950 to 1991."),
        ("year = 1950", "", "There is a missing required field “year”."),
        ("climate =", "clime =", "There is an unknown field “clime”. The fields here are: title, "),
        ("[0, 0.5]", "[0, 0.3]", "Handicap, item 2: Give a number from 0 to 4 in steps of 0.5."),
        ("year = 1950", 'year = 1950\nsun = "east"', "Give a whole number from 0 to 5, or one of: "),
    ],
)
def test_a_mistake_is_refused_with_its_place_and_what_is_allowed(good, bad, said):
    with pytest.raises(InvalidData) as refusal:
        read_file(JET_DUEL, CAPITAL.replace(good, bad).encode())
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("encoding", "title", "warned"),
    [
        ("utf-8", "Flèche über Corée", False),
        ("utf-8-sig", "Flèche über Corée", False),
        ("utf-16", "Flèche über Corée", False),
        ("cp1251", "Воздушный бой над Кореей", True),
    ],
)
def test_a_file_is_read_as_editors_save_it_with_a_warning_if_its_letters_are_in_doubt(
    encoding, title, warned
):
    file, warnings = CAPITAL.replace("Korea, 1950", title).replace("\n", "\r\n").encode(encoding), []
    assert (read_file(JET_DUEL, file, warn=warnings.append)["title"], bool(warnings)) == (title, warned)


def test_a_files_encoding_can_be_chosen():
    file = CAPITAL.replace("Korea, 1950", "Jäger über Korea").encode("cp1252")
    assert read_file(JET_DUEL, file, "cp1252")["title"] == "Jäger über Korea"


def backwards(data):
    if isinstance(data, dict):
        return {key: backwards(data[key]) for key in reversed(data)}
    return [backwards(each) for each in data] if isinstance(data, list) else deepcopy(data)


@every_game
def test_a_files_keys_are_in_the_same_order_however_the_database_kept_them(ruleset, player, client_of):
    for slug in list(ruleset.scenarios())[-2:]:
        own = own_copy(player, ruleset.slug, slug)
        fresh, own.data = write_file(ruleset, own.data), backwards(own.data)
        own.save()
        assert client_of(player).get(f"{own.get_absolute_url()}/download").text == fresh
        assert next(iter(tomllib.loads(fresh))) == "title"


def test_the_import_page_warns_of_a_doubtful_encoding_unless_one_is_chosen(player, client_of):
    def imported(encoding):
        file = SimpleUploadedFile("a.toml", CAPITAL.replace("Korea, 1950", "Łódź").encode("cp1250"))
        form = {"ruleset": "jet-duel", "file": file, "encoding": encoding}
        return client_of(player).post("/workshop/import/scenario", form, follow=True).text

    assert "The file was read as" in imported("")
    assert "The file was read as" not in (page := imported("cp1250"))
    assert "Łódź" in page
