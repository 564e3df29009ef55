"""The open pages of this process, by topic, and how a push reaches them and other processes.

A process subscribes once to a topic however many of its pages follow it, and serves its own pages without the
channel layer. So they stay live while Redis is down.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol

import msgspec
from channels.layers import InMemoryChannelLayer, get_channel_layer

PROCESS = secrets.token_hex(8)
PATIENCE_SECONDS = 2

logger = logging.getLogger(__name__)


class Push(msgspec.Struct, frozen=True):
    topic: str
    text: str
    only: frozenset[int] | None = None
    """If given, the IDs of the only players who may receive the push."""
    never: frozenset[int] = frozenset()
    origin: str = PROCESS


class Page(Protocol):
    player_id: int | None
    watching: bool

    async def send(self, text: str, /) -> None: ...


Tap = Callable[[Push], None]
"""A function that hears every push to a topic, whoever it is for. It is no page, so nobody counts it."""

pages: dict[str, set[Page]] = {}
_taps: dict[str, set[Tap]] = {}
_tapped = asyncio.Event()
_subscribed: set[str] = set()
_channel = ""


async def join(topic: str, page: Page) -> None:
    pages.setdefault(topic, set()).add(page)
    await _subscribe(topic)


def leave(topic: str, page: Page) -> None:
    following = pages.get(topic, set())
    following.discard(page)
    if not following:
        pages.pop(topic, None)


def tap(topic: str, hear: Tap) -> None:
    """Start hearing a topic. This never waits for Redis, so other processes' pushes begin a moment later."""
    _taps.setdefault(topic, set()).add(hear)
    if topic not in _subscribed:
        _tapped.set()


def untap(topic: str, hear: Tap) -> None:
    hearing = _taps.get(topic, set())
    hearing.discard(hear)
    if not hearing:
        _taps.pop(topic, None)


async def deliver(push: Push) -> None:
    """Send a push to this process's taps and pages."""
    for hear in _taps.get(push.topic, ()):
        hear(push)
    for page in list(pages.get(push.topic, ())):
        if (push.only is None or page.player_id in push.only) and page.player_id not in push.never:
            try:
                await page.send(push.text)
            except Exception as error:
                logger.info("A page missed a push to %s: %r", push.topic, error)


async def publish(push: Push, patience: float = PATIENCE_SECONDS) -> None:
    """Send a push to the pages of every process, unless Redis has not taken it within `patience` seconds."""
    await deliver(push)
    if layer := _shared_layer():
        sending = layer.group_send(push.topic, msgspec.to_builtins(push))
        await _attempt(f"push to {push.topic}", sending, patience)


def _shared_layer() -> Any:
    """Return the channel layer, or None if no other process could hear it."""
    layer = get_channel_layer()
    return None if isinstance(layer, InMemoryChannelLayer) else layer


async def _attempt(what: str, call: Awaitable[object], patience: float = PATIENCE_SECONDS) -> bool:
    try:
        async with asyncio.timeout(patience):
            await call
    except Exception as error:
        logger.warning("Could not %s: %r", what, error)
        return False
    return True


async def _subscribe(topic: str) -> bool:
    if _channel and topic not in _subscribed:
        if not await _attempt(f"subscribe to {topic}", _shared_layer().group_add(topic, _channel)):
            return False
        _subscribed.add(topic)
    return True


async def relay_forever() -> None:
    """Pass other processes' pushes on to our pages."""
    global _channel
    if not (layer := _shared_layer()):
        return
    while not _channel:
        try:
            _channel = await layer.new_channel()
        except Exception as error:
            logger.warning("Could not listen to other processes: %r", error)
            await asyncio.sleep(PATIENCE_SECONDS)
    await asyncio.gather(_relay(layer), _keep_subscribed(layer))


async def _relay(layer: Any) -> None:
    while True:
        try:
            push = msgspec.convert(await layer.receive(_channel), Push)
        except (ValueError, msgspec.ValidationError) as error:
            logger.warning("A message from another process could not be read: %r", error)
            continue
        if push.origin != PROCESS:
            await deliver(push)


async def _keep_subscribed(layer: Any) -> None:
    while True:
        _tapped.clear()
        for topic in (pages.keys() | _taps.keys()) - _subscribed:
            if not await _subscribe(topic):
                break
        for topic in _subscribed - pages.keys():
            if topic not in pages and topic not in _taps:
                _subscribed.discard(topic)
                if not await _attempt(f"unsubscribe from {topic}", layer.group_discard(topic, _channel)):
                    break
        with suppress(TimeoutError):
            await asyncio.wait_for(_tapped.wait(), PATIENCE_SECONDS)
