"""All of this app's hand-written SQL: the queries that every move, or every open page, makes.

The models use some of them, so a function that builds a model is given its class.
tests/games/test_sql.py checks each query against its twin in the ORM.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connection

from games.hot_queries import M, columns, fetch, instance, select
from games.players.models import Player

IDS_A_QUERY = 900
"""Old builds of SQLite take at most 999 parameters."""


def game(model: type[M], game_id: str, lock: bool) -> M | None:
    # SQLite's transaction is itself the lock.
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    return fetch(model, f"id = %(game)s{locking}", game=game_id)


def is_private(game_id: str) -> bool:
    return bool(select("SELECT 1 FROM play_game WHERE id = %s AND private", game_id))


def versions(game_ids: Sequence[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for first in range(0, len(game_ids), IDS_A_QUERY):
        batch = game_ids[first : first + IDS_A_QUERY]
        found.update(select(f"SELECT id, version FROM play_game WHERE id IN ({_marks(batch)})", *batch))
    return found


def games_awaiting(model: type[M], player_id: int) -> list[M]:
    """Return the games in which the player is to move, and either a clock or another person is waiting.

    A game is left out until the player's queue for it has stopped.
    """
    # CROSS JOIN makes SQLite start from the player's seats.
    sql = f"""
        SELECT {columns(model, "g")} FROM play_seat s CROSS JOIN play_game g
        WHERE s.player_id = %s AND s.queue_id IS NULL
        AND g.id = s.game_id AND g.status = 'playing' AND g.deciding = s."key" AND (
            g.clock_state IS NOT NULL
            OR EXISTS (SELECT 1 FROM play_seat o WHERE o.game_id = g.id AND o.player_id <> s.player_id)
        )
    """
    return [instance(model, row) for row in select(sql, player_id)]


def games_gathering(model: type[M], player_id: int) -> list[M]:
    """Return the player's timed games whose clocks have not started, or wait for someone to arrive."""
    sql = f"""
        SELECT {columns(model, "g")} FROM play_game g
        WHERE g.id IN (SELECT game_id FROM play_seat WHERE player_id = %s)
        AND g.status <> 'finished' AND g.clock_data IS NOT NULL
        AND (g.clock_state IS NULL OR CAST(g.clock_state AS TEXT) LIKE '%%"absent"%%')
    """
    return [instance(model, row) for row in select(sql, player_id)]


def seats(model: type[M], game_id: str) -> list[M]:
    """Return a game's seats with their players. The seats of one person share one `Player`."""
    sql = (
        f"SELECT {columns(model, 's')}, {columns(Player, 'p')} FROM play_seat s "
        "LEFT JOIN players_player p ON p.id = s.player_id WHERE s.game_id = %(game)s ORDER BY s.id"
    )
    found: list[Any] = []
    players: dict[int, Player] = {}
    width = len(model._meta.concrete_fields)
    for row in select(sql, game=game_id):
        found.append(instance(model, row[:width]))
        if player_id := found[-1].player_id:
            if player_id not in players:
                players[player_id] = instance(Player, row[width:])
            found[-1].player = players[player_id]
    return found


def queues(model: type[M], game_id: str) -> list[M]:
    """Return a game's queues of moves, from the oldest."""
    sql = f"SELECT {columns(model, 'q')} FROM play_movequeue q WHERE game_id = %s ORDER BY id"
    return [instance(model, row) for row in select(sql, game_id)]


def uptime(model: type[M]) -> M | None:
    return fetch(model, "id = %(id)s", id=1)


def rows_between(game_id: str, first: int, last: int) -> list[tuple[int, bytes]]:
    """Return the number and the packed bytes of each row from `first` to `last`, both included."""
    sql = "SELECT seq, packed FROM play_storedrow WHERE game_id = %s AND seq BETWEEN %s AND %s ORDER BY seq"
    return [(seq, bytes(packed)) for seq, packed in select(sql, game_id, first, last)]


def latest_rows_by(game_id: str, seat_keys: Sequence[str], most: int) -> list[bytes]:
    """Return the packed bytes of the latest rows that these seats played, newest first."""
    theirs = f"game_id = %s AND seat IN ({_marks(seat_keys)})"
    sql = f"SELECT packed FROM play_storedrow WHERE {theirs} ORDER BY seq DESC LIMIT %s"
    return [bytes(packed) for (packed,) in select(sql, game_id, *seat_keys, most)]


def _marks(values: Sequence[object]) -> str:
    return ", ".join(["%s"] * len(values))
