"""Telling an open page that the site has been upgraded since it was loaded."""

from collections.abc import Awaitable, Callable
from typing import Any, Literal

import msgspec

from games.hosting.release import stamp
from games.play.live.pushes import GONE

UPGRADED = '{"type":"upgraded"}'

Application = Callable[[Any, Any, Any], Awaitable[None]]


class Hello(msgspec.Struct):
    """A page's first message on any socket."""

    type: Literal["hello"]
    release: str


def announcing_upgrades(sockets: Application) -> Application:
    """Wrap the sockets' application to intercept each page's `Hello`, and tell an outdated page so."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        has_spoken = False

        async def receive_all_but_the_greeting() -> Any:
            nonlocal has_spoken
            message = await receive()
            if has_spoken or message["type"] != "websocket.receive":
                return message
            has_spoken = True
            if release := _release_in(message):
                if release != stamp():
                    await send({"type": "websocket.send", "text": UPGRADED})
                return await receive()
            if _is_a_browser_at_a_table(scope):
                # The pages of 0.1.0 send no greeting, and this is the only message that makes them reload.
                await send({"type": "websocket.send", "text": GONE})
            return message

        await sockets(scope, receive_all_but_the_greeting, send)

    return application


def _release_in(message: dict[str, Any]) -> str | None:
    try:
        return msgspec.json.decode(message.get("text") or "", type=Hello).release
    except (msgspec.DecodeError, RecursionError):
        return None


def _is_a_browser_at_a_table(scope: Any) -> bool:
    agent: bytes = dict(scope["headers"]).get(b"user-agent", b"")
    return agent.startswith(b"Mozilla/") and scope["path"].startswith("/ws/games/")
