"""Fetching the few rows that a frame or a stretch of the log is drawn from, however long the game is."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import msgspec
from django.utils.functional import cached_property

from games.boards.contract import Frame, Moment
from games.boards.registry import presenter_for
from games.caches import ByteCache
from games.play.models import Game
from games.play.store.rows import moment_from, moments_of, packed_rows, unpack
from rules.core.contract import AnyRuleset, Event
from rules.core.records import Row

LOG_ROWS = 120
LOG_EVENTS = 600
"""The most events that one stretch of the log holds on each side of a row. `LOG_ROWS` limits its rows."""

BYTES_A_DIGEST = 250
EVENT_SWELLING = 5
"""About how many times more memory events take than their JSON does."""


class _Digest(NamedTuple):
    seq: int
    packed: bytes
    restores: int | None
    events: tuple[Event, ...]
    size: int


_remembered: ByteCache[list[_Digest]] = ByteCache(megabytes=32)
"""A cache of each game's latest rows, since a frame needs nearly the same rows as the frame before it."""
_last_frame: tuple[Moment, Frame] | None = None


def log_around(game: Game, seq: int) -> list[Moment]:
    """Return the moment at row `seq` and its neighbours, in order, as far as one stretch of the log goes."""
    moments = moments_of(game, seq - LOG_ROWS, seq + LOG_ROWS)
    at = seq - moments[0].seq
    return [*reversed(_within_reach(moments[:at][::-1])), moments[at], *_within_reach(moments[at + 1 :])]


def _within_reach(moments: list[Moment]) -> list[Moment]:
    totals = accumulate(len(moment.row.events) for moment in moments)
    return moments[: sum(total <= LOG_EVENTS for total in totals)]


def history(game: Game, seq: int) -> list[Moment]:
    """Return the moments that the frame at row `seq` is drawn from, oldest first and ending with that row."""
    first = max(0, seq - presenter_for(game.ruleset_slug).memory(game.scenario))
    known = [each for each in _remembered.get(game.id) or () if first <= each.seq <= seq]
    stored = packed_rows(game, known[-1].seq, seq) if known and known[0].seq == first else []
    # Rows are only ever added, so if the last one known is still there, so are those before it.
    if stored and stored[0][1] == known[-1].packed:
        del stored[0]
    else:
        known, stored = [], packed_rows(game, first, seq)
    fresh = [moment_from(game, packed) for _, packed in stored]
    digests = known + [_digest(packed, moment) for (_, packed), moment in zip(stored, fresh, strict=True)]
    _remembered.put(game.id, digests, sum(each.size for each in digests))
    if not fresh:
        # The last row's state is always wanted, and may still be at hand.
        known, fresh = known[:-1], [moment_from(game, known[-1].packed)]
    return [_RememberedMoment(game, each) for each in known] + fresh


def frame_of(game: Game, moments: Sequence[Moment]) -> Frame:
    """Return the frame of a row's `history`. It is kept, since a move's take and update both need it."""
    global _last_frame
    if (kept := _last_frame) is None or kept[0] is not moments[-1]:
        kept = _last_frame = moments[-1], presenter_for(game.ruleset_slug).frame(moments)
    return kept[1]


def _digest(packed: bytes, moment: Moment) -> _Digest:
    size = BYTES_A_DIGEST + len(packed) + EVENT_SWELLING * len(msgspec.json.encode(moment.events))
    return _Digest(moment.seq, packed, moment.restores, moment.events, size)


class _RememberedMoment(Moment):
    """A moment from the cache. Its row is unpacked only if more than its events are wanted."""

    def __init__(self, game: Game, digest: _Digest) -> None:
        self._game, self._digest, self.scenario, self.events = game, digest, game.scenario, digest.events

    @cached_property
    def ruleset(self) -> AnyRuleset:  # type: ignore[override]
        return self._game.ruleset

    @cached_property
    def row(self) -> Row:  # type: ignore[override]
        return unpack(self._game, self._digest.packed)

    @property
    def seq(self) -> int:
        return self._digest.seq

    @property
    def restores(self) -> int | None:
        return self._digest.restores
