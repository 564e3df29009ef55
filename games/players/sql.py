"""All of this app's hand-written SQL. tests/games/test_sql.py checks each query against the ORM."""

from django.contrib.sessions.models import Session

from games.hot_queries import fetch, select
from games.players.models import Player


def session(key: str | None) -> Session | None:
    return fetch(Session, "session_key = %s", key)


def player(player_id: int) -> Player | None:
    """Return the player, unless they have departed."""
    return fetch(Player, "id = %s AND NOT departed", player_id)


def is_present(player_id: int) -> bool:
    return bool(select("SELECT 1 FROM players_player WHERE id = %s AND NOT departed", player_id))


def sign_in_facts(player_id: int | None, session_key: str | None) -> list[tuple[object, ...]]:
    """Return a list of the player's `departed`, account, password and `is_active`, or [] with no session."""
    sql = (
        "SELECT p.departed, p.user_id, u.password, u.is_active FROM players_player p "
        "LEFT JOIN auth_user u ON u.id = p.user_id "
        "WHERE p.id = %(player)s AND EXISTS (SELECT 1 FROM django_session WHERE session_key = %(key)s)"
    )
    return select(sql, player=player_id, key=session_key)


def try_shared_lock(player_id: int) -> bool:
    """Share PostgreSQL's advisory lock on a player until the transaction ends, if that needs no wait."""
    return bool(select("SELECT pg_try_advisory_xact_lock_shared(%s::bigint)", player_id)[0][0])


def take_sole_lock(player_id: int) -> None:
    """Wait for PostgreSQL's advisory lock on a player, and hold it alone until the transaction ends."""
    select("SELECT pg_advisory_xact_lock(%s::bigint)", player_id)
