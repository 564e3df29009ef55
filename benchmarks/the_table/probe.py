"""Measures one tree from inside it. It reads a request from each line of its input, and answers in JSON.

It runs with either tree on its path, so it imports only what both have, or looks a name up in both places.
"""

import json
import sys
import time
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import Any

import django
from django.core.management import call_command
from django.test import RequestFactory

from rules.core.dice import SeededDice
from rules.core.record_files import read_record, write_record
from rules.pilots import pilot_named
from rules.registry import ruleset_named
from rules.simulation import play_out, record_of


def play(path: str, game: str, scenario: str, seed: int, rows: int) -> list[int]:
    """Write the record of a game between rookies, and return the last row of each of its updates.

    An update holds one choice by a pilot. In Jet Duel it holds a jet's whole turn, as a single commit does.
    """
    ruleset = ruleset_named(game)
    setting = ruleset.scenarios()[scenario]
    seats = [seat.key for seat in ruleset.seats(setting)]
    setting, played, ends = ruleset.seated(setting, dict.fromkeys(seats, "rookie")), [], []

    def rookie(ruleset: Any, state: Any, random: Random) -> Any:
        if (game, ruleset.decision(state).kind) != ("jet-duel", "fire"):
            ends.append(len(played) - 1)
        return pilot_named(ruleset, "rookie")(ruleset, state, random)

    for step in play_out(ruleset, setting, dict.fromkeys(seats, rookie), SeededDice(seed), Random(seed)):
        played.append(step)
        if len(played) > rows:
            break
    Path(path).write_bytes(write_record(record_of(ruleset, setting, {}, played)))
    return ends


def _module(now: str, formerly: str) -> Any:
    return import_module(now if find_spec(now.rpartition(".")[0]) else formerly)


def _replayed(path: str, rows: list[int]) -> Iterator[tuple[Any, Any]]:
    """Store a record, and yield its game and row as they stood at each of these rows that has a decision."""
    record = read_record(Path(path).read_bytes(), ruleset_named)
    host = import_module("games.players.models").Player.objects.create(name="Bench")
    game = _module("games.play.store.records", "games.play.records").import_record(record, host)
    game.status, game.imported, game.ending_data = "playing", False, None
    for row in (record.rows[seq] for seq in rows if seq < len(record.rows)):
        if decision := game.ruleset.decision(game.ruleset.load_state(row.state, game.scenario)):
            game.seq, game.deciding = row.seq, decision.seat
            yield game, row


def previews(path: str, rows: list[int]) -> list[float]:
    """Return the milliseconds of processor time that each decision's choices and their rendering take."""
    panel, request, times = import_module("games.play.views.panel"), RequestFactory().get("/"), []
    request.session = {}
    for game, row in _replayed(path, rows):
        began = time.process_time()
        panel.fragment("table/decision.html", panel._choices(game, row), request)
        times.append(1000 * (time.process_time() - began))
    return times


def updates(path: str, rows: list[int]) -> list[int]:
    """Return the bytes of the update that brings a page from each of these rows to the next of them."""
    update_since = _module("games.play.live.updates", "games.play.updates").update_since
    later = _replayed(path, rows[1:])
    return [len(update_since(game, after).encode()) for after, (game, _) in zip(rows, later, strict=False)]


def main() -> None:
    django.setup()
    call_command("migrate", verbosity=0)
    jobs = {job.__name__: job for job in (play, previews, updates)}
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(jobs[name](*arguments)), flush=True)


if __name__ == "__main__":
    main()
