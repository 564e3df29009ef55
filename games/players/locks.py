"""Keeps a player from gaining a seat, or anything else, while they are being deleted or merged.

Call both functions inside a transaction. On SQLite the transaction is itself the lock. On PostgreSQL they
use an advisory lock, since waiting for the player's row could deadlock with whoever holds a game's lock.
"""

from django.db import connection

from games.players import sql
from games.players.models import Player

LEFT = "That player has just deleted their data, or signed in to an account. Load the page again."


def stays(player_id: int) -> bool:
    """Return whether the player has not departed, and if so keep them from departing in this transaction.

    It never waits, so it is safe under any other lock.
    """
    if connection.vendor == "postgresql" and not sql.try_shared_lock(player_id):
        return False
    return sql.is_present(player_id)


def lock_player(player_id: int) -> Player | None:
    """Lock the player and return them as they now are, or None if they have departed.

    This waits for every transaction that has called `stays` for them. Take this lock before any other.
    """
    if connection.vendor == "postgresql":
        sql.take_sole_lock(player_id)
    return Player.objects.filter(pk=player_id, departed=False).first()
