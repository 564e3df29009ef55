"""Loads the site with live games, each with a move every 10 s and four spectators."""

import asyncio
from collections import Counter
from functools import partial
from itertools import islice
from random import Random
from statistics import mean, median, quantiles
from time import perf_counter

from benchmarks.site_speed import stack
from benchmarks.site_speed.beside_the_peer import resident_bytes
from benchmarks.site_speed.ours import CLOCK, SECRETS, Site, new_game, new_player, script
from benchmarks.site_speed.wire import in_batches
from games.play.actions.moves import act
from games.play.live.pushes import unwatched
from games.play.models import Game, StoredRow

SPECTATORS_EACH, PACE, SECONDS = 4, 10, 60
PATIENCE, WARNINGS_SHOWN = 30, 20
WARM_UP = 20
"""The seconds of load before timing begins. Errors during them still count."""


def p95(seconds):
    return 1000 * quantiles(seconds, n=20)[-1]


def games_under_way():
    """Yield copies of games stopped at many points, so that the load covers every stage of a fight."""
    stretch = (WARM_UP + SECONDS) // PACE + 1
    while True:
        secret, people = next(SECRETS), (new_player(), new_player())
        moves, original = script(secret), new_game(people, secret, CLOCK)
        for seq, (side, action) in enumerate(moves[:-stretch]):
            if seq % stretch == 0:
                yield *copy_of(original), moves
            with unwatched():
                original = act(original.id, people[side].pk, seq, action)


def copy_of(original):
    people = new_player(), new_player()
    game = new_game(people, original.secret, CLOCK)
    StoredRow.objects.bulk_create(
        StoredRow(game=game, seq=row.seq, seat=row.seat, packed=row.packed)
        for row in original.rows.filter(seq__gt=0)
    )
    progress = ("seq", "version", "deciding", "rolled", "clock_state")
    Game.objects.filter(pk=game.pk).update(**{name: getattr(original, name) for name in progress})
    game.refresh_from_db()
    return game, people


async def take_turn(table, moves, previews):
    """Make a move. The deciding page then fetches its previews, and every page gets the move's take."""
    takes = asyncio.gather(*map(table.follow, (*table.players, *table.crowd)))
    await asyncio.sleep(0)
    moves.append(await table.move())
    if table.moves_left:
        previews.append(await table.fetch_previews())
    await takes


async def measure(report):
    random, errors, moves, previews = Random(0), [], [], []

    async def every(seconds, call):
        due, end = perf_counter() + random.uniform(0, seconds), perf_counter() + WARM_UP + SECONDS
        while due < end:
            await asyncio.sleep(due - perf_counter())
            try:
                await asyncio.wait_for(call(), PATIENCE)
            except (AssertionError, OSError) as error:
                errors.append(error)
                return
            due += seconds

    with Site().running() as site:
        idle_moves, idle_previews = [], []
        for table in [await site.new_table() for _ in range(2)]:
            while table.moves_left:
                await asyncio.sleep(0.05)
                await take_turn(table, idle_moves, idle_previews)
        print(
            f"The deciding page's previews, idle: "
            f"mean {1000 * mean(idle_previews):.1f} ms, p95 {p95(idle_previews):.1f} ms"
        )

        games = await asyncio.to_thread(list, islice(games_under_way(), stack.games))
        tables = [await site.sit_at(*each) for each in games]
        for table in tables:
            table.crowd = await in_batches([table.watch] * SPECTATORS_EACH)
        pages = [(table, wire) for table in tables for wire in (*table.players, *table.crowd)]
        await in_batches(partial(table.follow, wire, moves=0) for table, wire in pages)
        load = asyncio.gather(
            *(every(PACE, lambda table=table: take_turn(table, moves, previews)) for table in tables),
            *(every(10, lambda page=page: page[0].sync(page[1])) for page in pages),
            *(every(20, partial(table.say_here, wire)) for table in tables for wire in table.players),
            *(every(60, lambda table=table: table.fetch("/mine/turns")) for table in tables * 2),
        )
        await asyncio.sleep(WARM_UP)
        moves.clear()
        previews.clear()
        before = stack.cpu_seconds(site)
        await load
        spent = stack.cpu_seconds(site) - before
        faults = len(errors) + sum(wire.lost for _, wire in pages)
        faults += sum(each.output.count("Traceback") for each in site.servers)
        print(
            f"{stack.games} games: {len(moves)} moves, {faults} errors, {resident_bytes(site) / 1e6:.0f} MB, "
            f"{spent['servers'] / SECONDS:.0%} of a core. "
            f"Moves: median {1000 * median(moves):.0f} ms. Previews: p95 {p95(previews):.0f} ms"
        )
        for error, times in Counter(map(repr, errors)).items():
            print(f"{times} times {error}")
        warnings = [line for each in site.servers for line in each.output.splitlines() if " WARNING " in line]
        if warnings:
            print(f"The servers logged {len(warnings)} warnings:", *warnings[:WARNINGS_SHOWN], sep="\n")
        stack.print_costs(spent, len(moves))
        report(
            "Move to opponent, p95 in ms, busy against idle",
            p95(moves),
            p95(idle_moves),
            at_most=5,
            faults=faults,
        )
