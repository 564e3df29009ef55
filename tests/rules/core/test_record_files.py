import json
from contextlib import suppress
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from rules.core.contract import InvalidData
from rules.core.dice import SeededDice
from rules.core.record_files import MAX_BYTES, MAX_DEPTH, read_record, write_record
from rules.core.verification import verify
from rules.pilots.at_random import at_random
from rules.registry import ruleset_named
from rules.simulation import play_out, record_of

RULESET = ruleset_named("jet-duel")


@pytest.fixture(scope="module")
def record():
    """Rows 0 to 4 of a game."""
    scenario = RULESET.scenarios()["mirror"]
    seats = [seat.key for seat in RULESET.seats(scenario)]
    game = play_out(RULESET, scenario, dict.fromkeys(seats, at_random), SeededDice(1), Random(1))
    return record_of(RULESET, scenario, {seats[0]: 'Zoë "飛" O\'Hare'}, list(islice(game, 5)))


@pytest.fixture
def fields(record):
    return json.loads(write_record(record))


def read(data):
    return read_record(data if isinstance(data, bytes) else json.dumps(data).encode(), ruleset_named)


def test_each_row_is_one_line(record):
    lines = write_record(record).decode().splitlines()
    rows = lines[lines.index('"rows":[') + 1 : -2]
    assert [json.loads(line.rstrip(","))["seq"] for line in rows] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_record_reads_the_same_however_it_is_saved(record, fields, encoding, newline):
    text = json.dumps(fields, indent="\t", sort_keys=True, ensure_ascii=False)
    assert read(f"\n{text}\n\n".replace("\n", newline).encode(encoding)) == record


def test_whole_numbers_may_lose_their_decimal_point_as_in_javascript(record):
    verify(read(write_record(record).replace(b".0,", b",")), RULESET)


def test_reading_does_not_rerun_the_rules(fields):
    fields["rows"][2]["action"] = "something an older version allowed"
    assert read(fields).rows[2].action == "something an older version allowed"


def test_fields_from_a_later_release_of_the_same_format_are_ignored(record, fields):
    fields["rows"][1]["clock"] = 12
    assert read(fields | {"event": "Spring league"}) == record


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b'{\n"format": 1,\n  "rows" []}', "line 3, column 10"),
        ('{\r\n"é": 1 2}'.encode("utf-16"), "line 2, column 8"),
        (b'{\n"format": 1,\n"rows": [\n', "line 3, column 10: the file ends too soon"),
        (b'{"format": NaN}', "line 1, column 12: NaN"),
        (b'{"format": -Infinity}', "line 1, column 13: NaN and Infinity"),
        (b'{"format": 1e999}', "out of range"),
        (b'{"format": "\\ud800 and more"}', "line 1.*surrogate"),
        ('{\n"players": "Zoë"}'.encode("cp1252"), "Line 2 is not UTF-8"),
        (b"<!doctype html>", "line 1, column 1"),
        (b"[]", "not a game record"),
        (b'{"format": true}', "not a game record"),
        (b'{"format": 2, "anything": "else"}', "has format 2.*up to format 1"),
        (b'{"format": 1}', "missing required field `rows`"),
    ],
)
def test_a_file_that_is_no_record_is_refused_with_the_cause(data, message):
    with pytest.raises(InvalidData, match=message):
        read(data)


@pytest.mark.parametrize("depth", [MAX_DEPTH + 1, 100_000])
def test_deep_nesting_is_refused(depth):
    with pytest.raises(InvalidData, match="nested more than 32"):
        read(b"[" * depth + b"]" * depth)


def test_the_size_limit_is_exact(record):
    data = write_record(record).ljust(MAX_BYTES)
    assert read(data) == record
    with pytest.raises(InvalidData, match="limit is 8 MB"):
        read(data + b" ")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"ruleset": "chess"}, "no game called 'chess'"),
        ({"scenario": {}}, "scenario: .*missing required field"),
        ({"players": {"999": "Ann"}}, "players: There is no seat '999'"),
        ({"rows": []}, "no rows"),
        ({"ending": {"winner": 2, "scores": [0, 0], "reason": "rules"}}, r"ending\.winner"),
    ],
)
def test_a_damaged_heading_is_refused_naming_the_field(fields, change, message):
    with pytest.raises(InvalidData, match=message):
        read(fields | change)


@pytest.mark.parametrize(
    ("row", "change", "field"),
    [
        (0, {"action": "leave"}, "action"),
        (2, {"action": "start"}, "action"),
        (2, {"action": 7}, "action"),
        (3, {"seq": 4}, "seq"),
        (1, {"seat": "999"}, "seat"),
        (2, {"action": "undo"}, "restores"),
        (2, {"action": "undo", "restores": 2}, "restores"),
        (2, {"action": "undo", "restores": -1}, "restores"),
        (2, {"restores": 0}, "restores"),
        (4, {"dice": [[6, 7]]}, "dice"),
        (4, {"dice": [[0, 0]]}, "dice"),
        (3, {"events": [{"event": "Teleported"}]}, "events"),
        (3, {"state": {}}, "state"),
    ],
)
def test_a_damaged_row_is_refused_naming_the_row_and_the_field(fields, row, change, field):
    fields["rows"][row] |= change
    with pytest.raises(InvalidData, match=rf"row {row}\b.*{field}`"):
        read(fields)


def test_a_refusal_does_not_repeat_a_huge_value(fields):
    fields["rows"][1]["events"] = [{"event": "x" * 100_000}]
    with pytest.raises(InvalidData) as refusal:
        read(fields)
    assert len(str(refusal.value)) < 400


def places_in(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def test_no_damage_to_a_value_crashes_the_reader_or_the_verifier(record):
    fields = json.loads(write_record(replace(record, rows=record.rows[:3])))
    random, read_count = Random(0), 0
    for holder, key in list(places_in(fields)):
        kept = holder[key]
        for holder[key] in random.sample(
            [None, -1, 0, 7, 10**400, 1e300, 0.3, "", "x", [], [[]], {}, True], 2
        ):
            with suppress(InvalidData):
                damaged = read(fields)
                read_count += 1
                verify(damaged, RULESET)
        holder[key] = kept
    assert read_count > 0


@pytest.mark.parametrize(
    ("field", "item", "times"),
    [
        ("events", {"event": "TurnBegan", "turn": 2}, 100_000),
        ("dice", [6, 1], 1001),
        ("reasons", "Why not", 1001),
    ],
)
def test_a_list_that_no_game_could_make_is_refused(fields, field, item, times):
    fields["rows"][4][field] = [item] * times
    with pytest.raises(InvalidData, match=f"In row 4: `{field}` has {times:,} items, and the limit is 1,000"):
        read(fields)


def test_a_list_deep_in_a_state_has_the_same_limit(fields):
    fields["rows"][1]["state"]["tallies"][0]["locks"] = [811] * 1001
    with pytest.raises(InvalidData, match="In row 1: `locks` has 1,001 items"):
        read(fields)


def test_a_row_has_a_limit_in_bytes(fields):
    fields["rows"][0]["state"]["remark"] = "x" * 200_000
    with pytest.raises(InvalidData, match=r"In row 0: It takes 20\d,\d+ bytes, and the limit is 200,000"):
        read(fields)


def test_a_record_has_a_limit_in_rows(fields):
    with pytest.raises(InvalidData, match="has 20,001 rows, and the limit is 20,000"):
        read(fields | {"rows": [{}] * 20_001})
