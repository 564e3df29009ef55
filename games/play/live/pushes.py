"""Telling open pages of a committed change. A push is a hint: a page that misses it finds out by asking."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from asgiref.sync import async_to_sync
from django.db import transaction
from django.dispatch import receiver

from games.play.access import insiders
from games.play.live.fan_out import Push, publish
from games.play.live.updates import update_since
from games.play.models import Game, Status
from games.play.signals import Before, game_changed

LOBBY = "lobby"
PLAYERS, SIGN_INS = "players", "sign-ins"
"""Topics whose pushes each go to a few named players."""
BEGINNINGS = "beginnings"
"""The topic that names each game as it is created and as it begins, to programs that cannot yet follow it."""
GONE = '{"type":"gone"}'
QUEUE_SECONDS = 10
"""How long a push may wait for Redis. They go one at a time, so a busy server can have seconds of them."""

_server_loop: asyncio.AbstractEventLoop | None = None
_publishing: set[asyncio.Task[None]] = set()
"""The pushes under way. The loop keeps only weak references to its tasks."""
_unwatched = ContextVar("unwatched", default=False)


@contextmanager
def unwatched() -> Iterator[None]:
    """Send no updates inside the block. They would be half the work of a command that plays many moves."""
    token = _unwatched.set(True)
    try:
        yield
    finally:
        _unwatched.reset(token)


def table_topic(game_id: str) -> str:
    return f"game.{game_id}"


def to_table(game: Game, after: int) -> None:
    """Push the rows after row `after` to the game's table. They are rendered once for all its viewers."""
    if _unwatched.get():
        return
    send(Push(table_topic(game.id), update_since(game, after), insiders(game) if game.private else None))


def to_reload(game_id: str) -> None:
    """Make a game's pages reload, after a change that no update can carry, such as a seat changing hands."""
    send(Push(table_topic(game_id), GONE))
    to_lobby()


def to_lobby() -> None:
    send(Push(LOBBY, '{"type":"changed"}'))


def to_players(player_ids: frozenset[int]) -> None:
    """Tell these players' pages, wherever on the site they are, that a live game of theirs has begun."""
    send(Push(PLAYERS, '{"type":"begun"}', player_ids))


@receiver(game_changed)
def announce_beginning(game: Game, before: Before | None, **signal: object) -> None:
    """Name a game that is new or has just begun to the event sockets of everyone who is in it."""
    if before is None or before.status == Status.OPEN != game.status:
        transaction.on_commit(lambda: send(Push(BEGINNINGS, game.id, insiders(game))), robust=True)


def to_sockets_of(player_id: int, **signal: object) -> None:
    """Have each of the player's sockets check that it is still signed in."""
    send(Push(SIGN_INS, "", frozenset([player_id])))


def send(push: Push) -> None:
    if _server_loop:
        # Waiting for the result would tie moves to a slow Redis, and never end once the loop has stopped.
        # The error comes when a computer's move is committed after a stopping server has closed its loop.
        with suppress(RuntimeError):
            _server_loop.call_soon_threadsafe(_begin_publishing, push)
    else:
        async_to_sync(publish)(push)


def _begin_publishing(push: Push) -> None:
    _publishing.add(task := asyncio.create_task(publish(push, QUEUE_SECONDS)))
    task.add_done_callback(_publishing.discard)


def send_after_commit(push: Push) -> None:
    transaction.on_commit(lambda: send(push), robust=True)


def send_on(loop: asyncio.AbstractEventLoop) -> None:
    global _server_loop
    _server_loop = loop
