"""Any scenario file is read or clearly refused, and whatever is accepted can be shown and played."""

import tomllib
from functools import cache

import pytest
import tomli_w
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from games.boards.registry import presenter_for
from games.play.models import Game
from games.workshop.scenarios.files import _without_nulls, read_file, read_text, write_file
from games.workshop.scenarios.ownership import create
from rules.core.contract import InvalidData
from rules.registry import RULESETS
from tests.games.workshop.filling import every_game, every_game_with_a_form, pages_of, stored, submit


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        phases=[Phase.generate],
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@cache
def files_of(ruleset):
    """Each shipped scenario twice: with its aircraft by their slugs, and with all their ratings."""
    every = [ruleset.dump_scenario(each) for each in ruleset.scenarios().values()]
    return [
        toml for data in every for toml in (write_file(ruleset, data), tomli_w.dumps(_without_nulls(data)))
    ]


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


ANYTHING = st.recursive(
    st.integers(-(2**63), 2**63 - 1) | st.floats() | st.booleans() | st.text(max_size=70) | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=4,
)


def like(value):
    """Values of the same type, which are the likeliest to be accepted."""
    if isinstance(value, bool):
        return st.just(not value)
    if isinstance(value, int):
        return st.integers(value - 2, value + 2) | st.integers(0, 20)
    if isinstance(value, list):
        return st.sampled_from([value[:-1], value[::-1], value + value[-1:]])
    return st.text(max_size=20) | st.just(value.upper()) if isinstance(value, str) else st.just(value)


@st.composite
def edited_files(draw, ruleset, values):
    table = tomllib.loads(draw(st.sampled_from(files_of(ruleset))))
    for _ in range(draw(st.integers(1, 3))):
        found = list(places(table))
        holder, key = found[draw(st.integers(0, len(found) - 1))]
        holder[key] = draw(values(holder[key]))
    return tomli_w.dumps(table).encode()


@st.composite
def damaged_files(draw, ruleset):
    file = draw(st.sampled_from(files_of(ruleset))).encode()
    start = draw(st.integers(0, len(file)))
    return file[:start] + draw(st.binary(max_size=6)) + file[start + draw(st.integers(0, 40)) :]


def read_or_refuse(ruleset, file):
    try:
        return read_file(ruleset, file)
    except InvalidData as refusal:
        said = str(refusal)
    assert 10 < len(said) < 1500
    # Hypothesis takes text from our source, so a file can itself hold the jargon, which a message may quote.
    for jargon in ("`$", "“$", "Expected `", "Expected “", "enum value"):
        assert jargon not in said or jargon.replace("“", "`").encode() in file
    return None


@every_game
@seeded(120)
@given(data=st.data())
def test_any_file_is_read_or_refused_in_a_players_words(ruleset, data):
    files = edited_files(ruleset, lambda value: ANYTHING | like(value)) | damaged_files(ruleset) | st.binary()
    if accepted := read_or_refuse(ruleset, data.draw(files)):
        assert read_text(ruleset, write_file(ruleset, accepted)) == accepted


@pytest.mark.slow
@every_game
@seeded(6)
@given(data=st.data())
def test_any_accepted_file_is_shown_saves_unchanged_and_starts_a_game(
    ruleset, player, client_of, unlimited, data
):
    accepted = data.draw(
        edited_files(ruleset, like).map(lambda file: read_or_refuse(ruleset, file)).filter(bool)
    )
    client, own = client_of(player), create(player, ruleset, accepted)
    for page in pages_of(own):
        assert submit(client, own.get_absolute_url() + page).status_code == 302, page
        assert stored(own).data == accepted, page
    table = client.post(f"{own.get_absolute_url()}/play", {"lineup": "both"}, follow=True)
    assert table.status_code == 200
    assert Game.objects.get(pk=table.context["game"].pk).scenario == own.scenario
    assert client.get(f"{table.redirect_chain[-1][0]}/panel").status_code == 200
    own.delete()
    Game.objects.all().delete()


@pytest.fixture
def unlimited(settings):
    settings.RATE_LIMITS = False


@every_game_with_a_form
@seeded(60)
@given(data=st.data())
def test_any_set_up_is_a_scenario_that_can_be_played_or_marks_a_field(ruleset, data):
    form_class = presenter_for(ruleset.slug).setup_form
    editing = data.draw(st.none() | st.sampled_from(list(ruleset.scenarios().values())))
    fields = form_class({}, editing=editing).fields
    values = {name: field.initial for name, field in fields.items()}
    values |= form_class.query_for(editing) if editing else {}
    for name in data.draw(st.lists(st.sampled_from(list(fields)), max_size=6)):
        choices = [value for value, _ in getattr(fields[name], "choices", ())]
        typed = (
            st.integers(0, 20).map(str) | st.sampled_from(["", "on", "3012", "5, 5"]) | st.text(max_size=9)
        )
        values[name] = data.draw(st.sampled_from(choices) if choices else typed)
    form = form_class(values, editing=editing)
    assert len(form.sides()) == 2
    if form.is_valid():
        assert read_file(ruleset, write_file(ruleset, ruleset.dump_scenario(form.scenario())).encode())
    else:
        assert not form.non_field_errors()


def test_a_value_that_looks_like_the_place_of_a_fault_is_quoted_whole():
    ruleset, value = RULESETS["jet-duel"], " - at `key` in `$"
    file = tomli_w.dumps(tomllib.loads(files_of(ruleset)[0]) | {"weather": value}).encode()
    with pytest.raises(InvalidData, match=r"Weather: ' - at “key” in `\$' is not a choice"):
        read_file(ruleset, file)
