"""Finding a socket's player. A socket sees the cookie only once, and can outlive the sign-in behind it."""

import time

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction

from games.players import sql
from games.players.guests import SESSION_KEY, player_in
from games.players.models import Player
from games.players.signals import sign_in_ended

TRUSTED_SECONDS = 60


def announce_ending(player_id: int | None) -> None:
    """Send `sign_in_ended` for the player, if there is one, once the transaction is committed."""
    if player_id:
        transaction.on_commit(lambda: sign_in_ended.send(Player, player_id=player_id), robust=True)


class Identity:
    """Remembers a session's player, and notices when the sign-in behind that session ends."""

    def __init__(self, session: SessionBase) -> None:
        self._claim = (session.get(SESSION_KEY), session.session_key)
        # Read the facts before the player, so that a change between the two reads is noticed later.
        self._facts = sql.sign_in_facts(*self._claim) if self._claim[0] else None
        player = player_in(session) if self._facts else None
        self.player_id = player.pk if player else None
        self._confirmed = time.monotonic()

    @property
    def is_fresh(self) -> bool:
        """Whether the sign-in was confirmed recently enough for a heartbeat to need no query."""
        return self.player_id is None or time.monotonic() - self._confirmed < TRUSTED_SECONDS

    def has_ended(self) -> bool:
        """Say whether the person has since signed out or in, changed their password or deleted their data."""
        if self.player_id and sql.sign_in_facts(*self._claim) != self._facts:
            return True
        self._confirmed = time.monotonic()
        return False
