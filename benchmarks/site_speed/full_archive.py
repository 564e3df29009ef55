"""Times the same pages and the same move with 10,000 stored games and with 100,000."""

import shutil
import sqlite3
import tempfile
from asyncio import to_thread
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from django.conf import settings

from benchmarks.site_speed.ours import SECRETS, Site, Table, new_game, new_player, script
from games.play.actions.moves import act

SIZES = (100_000, 10_000)
OWN_GAMES, GAMES_A_PLAYER, ROWS_A_GAME, SAMPLES = 50, 50, 10, 40


def seed(secret, moves):
    """Give two players some finished games. Return the players, one such game's ID, and a new game."""
    people = new_player(), new_player()
    for _ in range(OWN_GAMES):
        finished = new_game(people, secret)
        for seq, (side, action) in enumerate(moves[: ROWS_A_GAME - 2]):
            act(finished.id, people[side].pk, seq, action)
        act(finished.id, people[0].pk, None, "resign")
    return people, finished.id, new_game(people, secret)


def fill(folder, original, games):
    """Make a database in the folder with this many copies of one game, shared among many players."""
    shutil.copy(settings.DATA / "secret-key", folder)
    with closing(sqlite3.connect(folder / "jetduel.sqlite3")) as database:
        with closing(sqlite3.connect(settings.DATA / "jetduel.sqlite3")) as source:
            source.backup(database)

        def copy(table, where, **changed):
            names = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(name, f't."{name}"') for name in names)
            database.execute(
                f"INSERT INTO {table} SELECT {values} FROM numbers CROSS JOIN {table} t WHERE {where}"
            )

        database.execute("PRAGMA journal_mode=OFF")
        database.execute("CREATE TEMP TABLE numbers (n INTEGER PRIMARY KEY, game TEXT)")
        database.executemany(
            "INSERT INTO numbers VALUES (?, hex(randomblob(6)))", ((n,) for n in range(games))
        )
        players = 2 * games // GAMES_A_PLAYER
        copy("players_player", f"t.id = 1 AND n < {players}", id="1000000 + n")
        copy("play_game", f"t.id = '{original}'", id="game", updated="datetime('now', -n || ' minutes')")
        of_it = f"t.game_id = '{original}'"
        copy("play_seat", of_it, id="NULL", game_id="game", player_id=f"1000000 + (2 * n + side) % {players}")
        copy("play_storedrow", of_it, id="NULL", game_id="game")
        database.commit()


async def measure(report):
    moves = script(secret := next(SECRETS), SAMPLES + 1)
    people, original, game = await to_thread(seed, secret, moves)
    with ExitStack() as started:
        tables = []
        for size in SIZES:
            folder = Path(started.enter_context(tempfile.TemporaryDirectory()))
            fill(folder, original, size)
            site = started.enter_context(Site().running(folder))
            tables.append(await site.sit_at(game, people, moves))
        tasks = {
            "A move": Table.move,
            "The lobby": lambda table: table.fetch("/"),
            "My games": lambda table: table.fetch("/mine"),
            "Opening a game": lambda table: table.fetch(f"/games/{game.id}"),
        }
        for name, task in tasks.items():
            times = [[await task(table) for table in tables] for _ in range(SAMPLES)]
            large, small = (1000 * median(each) for each in zip(*times, strict=True))
            report(f"{name}, ms, 100,000 games against 10,000", large, small, at_most=1.3)
