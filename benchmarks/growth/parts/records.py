"""Cases for uploaded records and their archives, covering the upload and the first visit to the debrief."""

import io
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from random import Random

from msgspec.structs import replace

from benchmarks.growth.measurement import Case
from games.boards.contract import Moment
from games.boards.registry import presenter_for
from games.play.store.rehearsals import rehearse
from rules.core.contract import AnyRuleset, InvalidData
from rules.core.dice import SeededDice
from rules.core.record_archives import records_in
from rules.core.record_files import MAX_BYTES, read_record, write_record
from rules.core.records import Record
from rules.pilots.rookie import rookie
from rules.registry import RULESETS, ruleset_named
from rules.simulation import play_out, record_of
from tests.games.play.long_games import dithering

EVENTS_A_ROW = 100
NOT_RECORDS = {
    "open brackets": b"[",
    "empty lists": b"[],",
    "line breaks": b"\r",
    "digits": b"1",
    "keys": b'{"a":1},',
}


def cases() -> Iterator[Case]:
    for name, piece in NOT_RECORDS.items():
        yield Case(name, partial(_filled, piece), _read, MAX_BYTES - 100, (InvalidData,))
    yield Case("a chain of undos", lambda rows: write_record(dithering(rows)), _open, 8000)
    for slug, ruleset in RULESETS.items():
        record = _fought(ruleset)
        yield Case(f"{slug}, its rows over and over", partial(_looped, record), _open, 3000)
        yield Case(f"{slug}, each kind of event many times", partial(_crowded, record), _debrief, 30_000)
    yield Case("an archive of many files", _archive, _unpack, 10_000)


def _filled(piece: bytes, size: int) -> bytes:
    return b'{"format":1,"rows":[%s0]}' % (piece * (size // len(piece)))


def _fought(ruleset: AnyRuleset) -> Record:
    """Play three games, and return the record of the one that has the most kinds of event."""
    scenario = next(iter(ruleset.scenarios().values()))
    pilots = {seat.key: rookie for seat in ruleset.seats(scenario)}
    games = (list(play_out(ruleset, scenario, pilots, SeededDice(seed), Random(seed))) for seed in range(3))
    richest = max(games, key=lambda game: len({type(event) for each in game for event in each.step.events}))
    return record_of(ruleset, scenario, {}, richest)


def _looped(record: Record, rows: int) -> bytes:
    start, *moves = record.rows
    looped = (replace(row, seq=seq) for seq, row in enumerate(islice(cycle(moves), rows), 1))
    return write_record(replace(record, rows=(start, *looped)))


def _crowded(record: Record, events: int) -> bytes:
    kinds = {event["event"]: (row, event) for row in record.rows[1:] for event in row.events}
    # In Dogfight a flight must have been deployed before anything else can happen to it.
    opening = record.rows[:12]
    rows = [
        replace(row, events=(event,) * EVENTS_A_ROW)
        for row, event in kinds.values()
        for _ in range(events // EVENTS_A_ROW // len(kinds))
    ]
    return _looped(replace(record, rows=(*opening, *rows)), len(opening) + len(rows) - 1)


def _archive(files: int) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(files):
            archive.writestr(f"{number}.json", "{}")
    return packed.getvalue()


def _read(data: bytes) -> Record:
    return read_record(data, ruleset_named)


def _open(data: bytes) -> None:
    rehearse(_read(data))


def _debrief(data: bytes) -> list[str]:
    """Read a record and work out its debrief, without drawing a frame.

    A frame reads a fixed number of rows. The smaller input has fewer, which would distort the ratio.
    """
    record = _read(data)
    ruleset = ruleset_named(record.ruleset)
    scenario = ruleset.load_scenario(record.scenario)
    told = presenter_for(record.ruleset).debrief([Moment(ruleset, scenario, row) for row in record.rows])
    return [luck.summary for luck in told.luck]


def _unpack(data: bytes) -> list[bytes]:
    return [read() for _, read in records_in(io.BytesIO(data))]
