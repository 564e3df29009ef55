"""Keeps a player from gaining a seat, or anything else, while they are being deleted or merged.

Call both functions inside a transaction. On SQLite the transaction is itself the lock. On PostgreSQL they
use an advisory lock, since waiting for the player's row could deadlock with whoever holds a game's lock.
"""

from django.db import connection

from games.hot_queries import select
from games.players.models import Player

LEFT = "That player has just deleted their data, or signed in to an account. Load the page again."


def stays(player_id: int) -> bool:
    """Return whether the player is still here. If so, they cannot depart until this transaction ends.

    It never waits, so it is safe under any other lock.
    """
    if connection.vendor == "postgresql":
        [(is_locked,)] = select("SELECT pg_try_advisory_xact_lock_shared(%s::bigint)", player_id)
        if not is_locked:
            return False
    return bool(select("SELECT 1 FROM players_player WHERE id = %s AND NOT departed", player_id))


def lock_player(player_id: int) -> Player | None:
    """Wait for all who rely on `stays`, and return the player as they now are, or None if they have departed.

    Take this lock before any other.
    """
    if connection.vendor == "postgresql":
        select("SELECT pg_advisory_xact_lock(%s::bigint)", player_id)
    return Player.objects.filter(pk=player_id, departed=False).first()
