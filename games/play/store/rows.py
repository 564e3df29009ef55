"""Storing and reading a game's rows.

Each row is stored as a record's JSON, deflated against the game's first row. The states of one game differ
little, so this takes several times less space than compressing each row alone.
"""

import zlib
from collections.abc import Callable, Container, Iterable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import msgspec
from django.db.models import OuterRef, QuerySet, Subquery

from games.boards.contract import Moment
from games.caches import ByteCache
from games.hot_queries import insert
from games.play.models import Game, StoredRow
from games.play.store import sql
from rules.core.contract import Step
from rules.core.data import dump
from rules.core.dice import NotedDice
from rules.core.records import Row, is_by_orders

MOMENT_SWELLING = 12
"""About how many times more memory a row, its state and its events take than the row's JSON does."""


class _Played(NamedTuple):
    packed: bytes
    moment: Moment
    at: datetime
    """The game's `waiting_since` once the row was added."""


_decoder = msgspec.json.Decoder(Row)
_last_played: ByteCache[_Played] = ByteCache(megabytes=16)
"""The last row that this process played in each game. Its update, previews and next move all need it."""


def dictionary_for(start: Row) -> bytes:
    return msgspec.json.encode(start)


def row_from(game: Game, step: Step[Any], dice: NotedDice, **fields: Any) -> Row:
    state = game.ruleset.dump_state(step.state)
    return Row(dice=tuple(dice.rolls), events=tuple(dump(step.events)), state=state, **fields)


def store(game: Game, rows: Iterable[Row]) -> None:
    StoredRow.objects.bulk_create(_packed(game, row, msgspec.json.encode(row)) for row in rows)


def store_one(game: Game, row: Row, step: Step[Any] | None = None) -> None:
    """Store a row. If `step` is what the row was made from, it is kept to save decoding the row again."""
    insert(stored := _packed(game, row, text := msgspec.json.encode(row)))
    packed = game.rows_in_hand[row.seq] = bytes(stored.packed)
    moment = Moment(game.ruleset, game.scenario, row)
    if step:
        moment.state, moment.events = step.state, tuple(step.events)
    _last_played.put(game.id, _Played(packed, moment, game.waiting_since), MOMENT_SWELLING * len(text))


def _packed(game: Game, row: Row, text: bytes) -> StoredRow:
    # A row is small, and the usual memory level would clear 64 KB for each one.
    deflater = zlib.compressobj(memLevel=5, zdict=bytes(game.dictionary))
    packed = deflater.compress(text) + deflater.flush()
    return StoredRow(game_id=game.pk, seq=row.seq, seat=row.seat or "", packed=packed)


def rows_of(game: Game, first: int = 0, last: int | None = None) -> list[Row]:
    """Return rows `first` to `last`, both included, but none that is newer than this copy of the game."""
    return [unpack(game, packed) for _, packed in packed_rows(game, first, last)]


def packed_rows(game: Game, first: int, last: int | None) -> list[tuple[int, bytes]]:
    first, last = max(first, 0), game.seq if last is None else min(last, game.seq)
    if all(seq in game.rows_in_hand for seq in range(first, last + 1)):
        return [(seq, game.rows_in_hand[seq]) for seq in range(first, last + 1)]
    rows = sql.rows_between(game.pk, first, last)
    # The start is dealt again once the bids are in. No other row ever changes.
    if 0 < last == game.seq:
        game.rows_in_hand.update(rows[-1:])
    return rows


def unpack(game: Game, packed: bytes | memoryview) -> Row:
    return _decoder.decode(zlib.decompressobj(zdict=bytes(game.dictionary)).decompress(packed))


def moment_from(game: Game, packed: bytes) -> Moment:
    """Return the moment of a packed row. Other threads may share it, so the caller must not change it."""
    # The bytes are compared, since the row may have been rolled back, or followed by another process's.
    kept = _last_played.get(game.id)
    if kept and kept.packed == packed and kept.moment.scenario is game.scenario:
        return kept.moment
    return Moment(game.ruleset, game.scenario, unpack(game, packed))


def latest_moment(game: Game) -> Moment:
    # The time tells this process's row from one of the same number that was stored after it was rolled back.
    if (kept := _last_played.get(game.id)) and (kept.moment.seq, kept.at) == (game.seq, game.waiting_since):
        game.rows_in_hand[game.seq] = kept.packed
    [(_, packed)] = packed_rows(game, game.seq, game.seq)
    return moment_from(game, packed)


def row_at(game: Game, seq: int) -> Row:
    [row] = rows_of(game, seq, seq)
    return row


def row_finder(game: Game) -> Callable[[int], Row]:
    """Return a stand-in for `row_at` that makes at most one query, however many rows it is asked for."""
    packed = cache(lambda: dict(packed_rows(game, 0, None)))
    return lambda seq: unpack(game, packed()[seq])


def last_move_by_hand(game: Game, seats: Sequence[str], queued: Container[int] = ()) -> int:
    """Return the `seq` of the latest row that these seats played by hand, or 0 if none.

    `queued` holds the rows that a queue played, since nothing in a row gives that away to the other side.
    """
    # Try the seats' last row alone first, since it is usually the one.
    for most in (1, game.seq):
        rows = (unpack(game, packed) for packed in sql.latest_rows_by(game.pk, seats, most))
        if by_hand := next((row for row in rows if not (is_by_orders(row) or row.seq in queued)), None):
            return by_hand.seq
    return 0


def moments_of(game: Game, first: int = 0, last: int | None = None) -> list[Moment]:
    return [Moment(game.ruleset, game.scenario, row) for row in rows_of(game, first, last)]


def state_of(game: Game) -> Any:
    return latest_moment(game).state


def with_states(games: QuerySet[Game]) -> list[tuple[Game, Any]]:
    """Return each game with its present state, in one query however many games there are."""
    latest = StoredRow.objects.filter(game=OuterRef("pk"), seq=OuterRef("seq")).values("packed")
    return [
        (game, game.ruleset.load_state(unpack(game, game.packed).state, game.scenario))
        for game in games.annotate(packed=Subquery(latest))
    ]
