"""Our own parsers, given spoiled copies of good input: each reads it or refuses it in its own way."""

import json
from contextlib import suppress
from itertools import pairwise
from random import Random

import msgspec
import pytest

from games.boards.jet_duel.workshop.kinds import JETS
from games.leagues.clubs import rosters
from games.play.live import consumers
from games.spreadsheets import SpreadsheetError
from games.workshop.scenarios.files import read_file, write_file
from rules.core.contract import IllegalAction, InvalidData, UnreadableAction
from rules.core.dice import SeededDice
from rules.core.record_files import read_record, write_record
from rules.core.verification import verify
from rules.pilots.at_random import at_random
from rules.registry import RULESETS, ruleset_named
from rules.simulation import play_out, record_of
from tests.games.workshop.filling import read_jets, write_jets

ODD_TEXT = [
    "",
    " ",
    "\0",
    "\n",
    '"',
    ",",
    ";",
    "-",
    "9" * 30,
    "9" * 5000,
    "²",
    "٣",
    "é",
    "[",
    "{",
    "nan",
    "1e999",
    "\ufeff",
    "=",
]
ODD_VALUES = [None, True, -1, 0, 7, 10**30, 0.5, "", "x", [], [[]], {}, {"event": "x"}]

every_game = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def spoiled(text, times):
    random = Random(text)
    for _ in range(times):
        each = text
        for _ in range(random.randint(1, 3)):
            at, source = random.randint(0, len(each)), random.randint(0, len(each))
            piece = random.choice(
                [random.choice(ODD_TEXT), each[source : source + 8], str(random.randint(0, 99))]
            )
            each = each[:at] + piece + each[at + random.choice([0, 1, 1, 4]) :]
        yield each


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


def opening(ruleset, steps):
    scenario = next(iter(ruleset.scenarios().values()))
    game = play_out(
        ruleset, scenario, {seat.key: at_random for seat in ruleset.seats(scenario)}, SeededDice(1), Random(1)
    )
    return scenario, [played for played, _ in zip(game, range(steps), strict=False)]


@every_game
def test_notation(ruleset):
    _, game = opening(ruleset, 25)
    for before, played in pairwise(game):
        for text in spoiled(ruleset.format_action(played.choice.action), 80):
            with suppress(UnreadableAction, IllegalAction):
                state = ruleset.apply(before.step.state, ruleset.parse_action(text), SeededDice(0)).state
                assert ruleset.result(state) or ruleset.options(state)


@every_game
def test_records(ruleset):
    scenario, game = opening(ruleset, 5)
    good, random, refused = write_record(record_of(ruleset, scenario, {}, game)).decode(), Random(2), 0
    files = list(spoiled(good, 100))
    for _ in range(300):
        holder, key = random.choice(list(places(data := json.loads(good))))
        holder[key] = random.choice(ODD_VALUES)
        files.append(json.dumps(data))
    for file in files:
        try:
            verify(read_record(file.encode(), ruleset_named), ruleset)
        except InvalidData as error:
            refused += bool(str(error))
    assert refused > len(files) / 2


@every_game
def test_scenarios(ruleset):
    good = write_file(ruleset, ruleset.dump_scenario(next(iter(ruleset.scenarios().values()))))
    for file in spoiled(good, 300):
        with suppress(InvalidData):
            assert ruleset.load_scenario(read_file(ruleset, file.encode()))


def test_jets_as_csv():
    for file in spoiled(write_jets([JETS.original("f-4e"), JETS.original("mig-21")]).decode(), 150):
        reading = read_jets(file.encode(), None)
        assert reading.designs or reading.faults


def test_rosters():
    for file in spoiled(
        'Name;Email;Division;Seed\nAmber Kite;amber@example.org;One;2\n"Heron; Iron";;Two;\n', 500
    ):
        with suppress(SpreadsheetError):
            assert rosters.read_roster(file.encode(), 30) is not None


def test_socket_messages():
    for good in (
        '{"type":"act","seq":3,"action":"undo"}',
        '{"type":"sync","seq":3,"version":4,"routine":true}',
    ):
        for text in spoiled(good, 1000):
            with suppress(msgspec.DecodeError):
                assert 0 <= consumers._decoder.decode(text.encode()).seq < 2**31
