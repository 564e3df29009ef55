"""How often one person may do things. With Redis, all processes count together. docs/limits.md lists them."""

import hashlib
import math
import time
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

WINDOW = 60
BAN_NOTICE = "The host of this site has banned you. You can still look, and export or delete your data."


class TooOften(Exception):
    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


def _key(*parts: object) -> str:
    return f"limit:{hashlib.sha256(repr(parts).encode()).hexdigest()[:32]}"


@dataclass(frozen=True)
class Limit:
    a_minute: int
    things: str
    minutes: int = 1
    """The length of the counting period. A whole period's allowance can be spent in one burst."""

    def __str__(self) -> str:
        period = "a minute" if self.minutes == 1 else f"in {self.minutes} minutes"
        return f"{self.a_minute * self.minutes} {self.things} {period}"

    def spend(self, who: object) -> None:
        """Count one more for this player or address, and raise `TooOften` if that is over the limit."""
        if not settings.RATE_LIMITS:
            return
        key, wait = self._window(who)
        try:
            count = cache.incr(key)
        except ValueError:
            count = 1 if cache.add(key, 1, wait + WINDOW) else cache.get(key, 0) + 1
        if count > self.a_minute * self.minutes:
            raise TooOften(f"The limit is {self}. Try again in {wait} seconds.", wait)

    def refund(self, who: object) -> None:
        """Undo one `spend` by this player or address."""
        with suppress(ValueError):
            cache.decr(self._window(who)[0])

    def _window(self, who: object) -> tuple[str, int]:
        """Return the cache key of this period's count, and the seconds until the next period."""
        length = WINDOW * self.minutes
        window, elapsed = divmod(int(time.time()), length)
        return _key(self.things, str(who), window), length - elapsed


@dataclass(frozen=True)
class Pause:
    """A limit that sets the least time between one act and the next."""

    seconds: int
    thing: str

    def spend(self, who: object) -> None:
        """Start the pause, or raise `TooOften` if one is running."""
        key, now = _key(self.thing, str(who)), time.time()
        if settings.RATE_LIMITS and not cache.add(key, now + self.seconds, self.seconds):
            wait = max(1, math.ceil(cache.get(key, now) - now))
            raise TooOften(f"The limit is one {self.thing} in {self.seconds} seconds.", wait)


NEW_GUESTS = Limit(60, "new guests from one address")
"""The limit on guests that the API creates."""
NEW_BROWSERS = Limit(120, "new guests in browsers at one address")
NEW_GAMES = Limit(30, "new games")
UPLOADS = Limit(6, "uploads from one address")
ACTIONS = Limit(1200, "actions")
PREVIEWS = Limit(120, "requests for previews")
SIGN_UPS = Limit(30, "tries at signing up from one address", minutes=10)
RESETS = Limit(30, "steps of resetting a password from one address", minutes=10)


def address_of(request: HttpRequest) -> str:
    """Return the address that the client's rates are counted by. For IPv6, that is the client's /64 network.

    Behind a trusted tunnel or proxy, the client is the last address that the proxy added.
    """
    peer: str = request.META.get("REMOTE_ADDR", "")
    try:
        client = _unmapped(peer)
    except ValueError:
        return peer
    if any(each in network for network in settings.PROXIES for each in (client, ip_address(peer))):
        with suppress(ValueError):
            client = _unmapped(request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip())
    return str(client if client.version == 4 else IPv6Network((int(client), 64), strict=False))


def _unmapped(text: str) -> IPv4Address | IPv6Address:
    """Read an address. A server that listens on IPv6 sees the IPv4 address 192.0.2.1 as ::ffff:192.0.2.1."""
    address = ip_address(text)
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
