"""Records that are far longer or fuller than play makes them."""

from functools import cache
from itertools import islice
from random import Random

from msgspec.structs import replace

from rules.core.dice import SeededDice
from rules.core.records import UNDO, Row
from rules.pilots.at_random import at_random
from rules.registry import ruleset_named
from rules.simulation import play_out, record_of


@cache
def played(slug, scenario=None, rows=None, seed=1):
    """The record of a game between random pilots, or of its first rows."""
    ruleset = ruleset_named(slug)
    scenario = ruleset.scenarios()[scenario or next(iter(ruleset.scenarios()))]
    pilots = {seat.key: at_random for seat in ruleset.seats(scenario)}
    game = play_out(ruleset, scenario, pilots, SeededDice(seed), Random(seed))
    return record_of(ruleset, scenario, {}, list(islice(game, rows)))


def dithering(last_row):
    """A legal game of Fighter Duel Lite in which the first move is played and taken back over and over."""
    record = played("fighter-duel-lite", rows=2)
    start, move = record.rows
    rows = [
        replace(move, seq=seq)
        if seq % 2
        else Row(seq=seq, seat=move.seat, action=UNDO, restores=seq - 2, state=start.state)
        for seq in range(1, last_row + 1)
    ]
    return replace(record, rows=(start, *rows))


def with_last_row(record, **fields):
    return replace(record, rows=(*record.rows[:-1], replace(record.rows[-1], **fields)))
