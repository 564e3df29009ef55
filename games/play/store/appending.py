"""Adding a row to a game, and ending a game. The caller must hold the game's lock."""

import logging
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.play.models import Game, Status
from games.play.store.rows import latest_moment, store_one
from rules.core.contract import Step
from rules.core.data import dump
from rules.core.records import ENDED, Ending, Reason, Row, Winner

logger = logging.getLogger(__name__)


def append(game: Game, row: Row, step: Step[Any] | None = None) -> None:
    game.seq, game.waiting_since = row.seq, timezone.now()
    store_one(game, row, step)
    game.drop_offers("claim")
    game.rolled += len(row.dice)


def end(game: Game, ending: Ending) -> None:
    """Mark the game as finished, and stop its clocks. Every game ends here, whatever the cause."""
    game.status, game.deciding, game.ending_data = Status.FINISHED, "", dump(ending)
    transaction.on_commit(lambda: logger.info("Game %s has ended: %s", game.id, ending.reason))
    if "seat-link" in game.offers_data:
        game.invitations.all().delete()
    game.offers_data = {}
    if game.clock:
        game.clock = game.clock.changed(game.now, running=False)


def stop(game: Game, winner: Winner, reason: Reason) -> None:
    """End the game with the scores as they stand, and add a row that no seat played."""
    latest = latest_moment(game)
    end(game, Ending(winner, game.ruleset.scores(latest.state), reason))
    append(game, Row(seq=game.seq + 1, action=ENDED, state=latest.row.state))
