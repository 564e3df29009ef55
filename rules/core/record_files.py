"""Records as files. Reading checks all that a replay viewer needs, and never reruns the rules."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import asdict

from rules.core.contract import AnyRuleset, InvalidData, Json
from rules.core.data import load
from rules.core.records import FORMAT, START, UNDO, Record, Row

MAX_BYTES = 8_000_000
MAX_DEPTH = 32
MAX_ROWS = 20_000
MAX_ROW_BYTES = 200_000
MAX_ITEMS = 1000
"""The longest list allowed in a row or a scenario. A real game's longest is its clouds, at up to 600."""


def write_record(record: Record) -> bytes:
    """Return a record as UTF-8 JSON with one row on each line, so that `diff` can compare two records."""
    fields = asdict(record)
    rows = b",\n".join(msgspec.json.encode(row) for row in fields.pop("rows"))
    head = b"".join(b'"%s":%s,\n' % (key.encode(), msgspec.json.encode(fields[key])) for key in fields)
    return b'{\n%s"rows":[\n%s\n]\n}\n' % (head, rows)


def read_record(data: bytes, ruleset_named: Callable[[str], AnyRuleset]) -> Record:
    """Read a record file. `InvalidData` names the line of broken JSON, or else the row and the field."""
    fields = _parse(decode_text(data, MAX_BYTES))
    _check_format(fields)
    with _naming("The record"):
        raw_rows = load(fields, _Rows).rows
        record = load(fields | {"rows": ()}, Record)
    ruleset = ruleset_named(record.ruleset)
    with _naming("The record's scenario"):
        _check_size(record.scenario)
        scenario = ruleset.load_scenario(record.scenario)
    seats = [seat.key for seat in ruleset.seats(scenario)]
    with _naming("The record's players"):
        for seat in record.players:
            _check_seat(seat, seats)
    if not raw_rows:
        raise InvalidData(f"The record has no rows. It needs at least row 0, the {START}")
    if len(raw_rows) > MAX_ROWS:
        raise InvalidData(f"The record has {len(raw_rows):,} rows, and the limit is {MAX_ROWS:,}")

    rows = []
    for seq, raw_row in enumerate(raw_rows):
        with _naming(f"In row {seq}"):
            row = load(raw_row, Row)
            _check_size(raw_row)
        _check_row(row, seq, seats)
        with _naming(f"In row {seq}, `state`"):
            ruleset.load_state(row.state, scenario)
        with _naming(f"In row {seq}, `events`"):
            ruleset.load_events(row.events, scenario)
        rows.append(row)
    return msgspec.structs.replace(record, rows=tuple(rows))


def decode_text(data: bytes, max_bytes: int) -> str:
    """Decode a file as editors save it: UTF-8 or UTF-16, with or without a byte-order mark."""
    if len(data) > max_bytes:
        raise InvalidData(f"The file is too large. The limit is {max_bytes / 1_000_000:g} MB")
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InvalidData(f"Line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8") from error
    if not text.strip():
        raise InvalidData("The file is empty")
    return text


class _Rows(msgspec.Struct):
    rows: list[Any]


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except InvalidData as error:
        # The cause may quote a value from the file, which can be of any length.
        cause = str(error)
        cause = cause if len(cause) <= 300 else f"{cause[:150]}…{cause[-150:]}"
        raise InvalidData(f"{place}: {cause}") from error


def _parse(text: str) -> Any:
    too_deep = InvalidData(f"The file is nested more than {MAX_DEPTH} levels deep, which no record is")
    encoded = text.encode()
    try:
        # Unlike the standard library, msgspec refuses NaN, infinities and half surrogate pairs.
        parsed = msgspec.json.decode(encoded)
    except msgspec.DecodeError as error:
        raise _broken_json(encoded, error) from error
    except RecursionError as error:
        raise too_deep from error
    level = [parsed]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for value in level
            if isinstance(value, dict | list)
            for child in (value.values() if isinstance(value, dict) else value)
            if isinstance(child, dict | list)
        ]
    if level:
        raise too_deep
    return parsed


def _broken_json(encoded: bytes, error: msgspec.DecodeError) -> InvalidData:
    if found := re.fullmatch(r"JSON is malformed: (.+) \(byte (\d+)\)", str(error)):
        cause, offset = found[1], int(found[2])
        if encoded.startswith((b"NaN", b"Infinity"), offset):
            cause = "NaN and Infinity are not numbers that a record can hold"
    elif "truncated" in str(error):
        cause, offset = "the file ends too soon", len(encoded.rstrip())
    else:
        return InvalidData(f"This is not valid JSON: {error}")
    lines = re.split(r"\r\n?|\n", encoded[:offset].decode(errors="ignore"))
    return InvalidData(f"This is not valid JSON at line {len(lines)}, column {len(lines[-1]) + 1}: {cause}")


def _check_format(fields: Any) -> None:
    version = fields.get("format") if isinstance(fields, dict) else None
    if type(version) is not int or not 1 <= version < 1_000_000:
        raise InvalidData("This is not a game record: its `format` is missing or is not a whole number")
    if version > FORMAT:
        raise InvalidData(
            f"This record has format {version}, and this version of Jet Duel reads up to format {FORMAT}. "
            "Open it with a newer version"
        )


def _check_size(fields: Json) -> None:
    """Refuse a row or a scenario that is far larger than any game makes it."""
    for name, value in fields.items():
        _check_lists(name, value)
    if (size := len(msgspec.json.encode(fields))) > MAX_ROW_BYTES:
        raise InvalidData(f"It takes {size:,} bytes, and the limit is {MAX_ROW_BYTES:,}")


def _check_lists(name: str, value: Any) -> None:
    if isinstance(value, dict):
        for key, child in value.items():
            _check_lists(key, child)
    elif isinstance(value, list):
        if len(value) > MAX_ITEMS:
            raise InvalidData(f"`{name}` has {len(value):,} items, and the limit is {MAX_ITEMS:,}")
        for child in value:
            _check_lists(name, child)


def _check_seat(seat: str, seats: list[str]) -> None:
    if seat not in seats:
        raise InvalidData(f"There is no seat {seat!r}. The seats are {', '.join(seats)}")


def _check_row(row: Row, seq: int, seats: list[str]) -> None:
    def fault(field: str, cause: str) -> InvalidData:
        return InvalidData(f"In row {seq}, `{field}`: {cause}")

    if row.seq != seq:
        raise fault("seq", f"It must be {seq}. A row is missing, repeated or out of order")
    if (row.action == START) != (seq == 0):
        raise fault("action", f"Row 0, and no other, must be the {START}")
    if row.seat is not None:
        with _naming(f"In row {seq}, `seat`"):
            _check_seat(row.seat, seats)
    if (row.action == UNDO) != (row.restores is not None):
        raise fault("restores", f"An {UNDO}, and no other action, names the row that it restores")
    if row.restores is not None and not 0 <= row.restores < seq:
        raise fault("restores", "It must name an earlier row")
    for number, (sides, face) in enumerate(row.dice, start=1):
        if not 1 <= face <= sides:
            raise fault("dice", f"Roll {number} shows a face that its die does not have")
