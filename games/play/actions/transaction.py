"""Finding a game, and the transaction that surrounds every change to one."""

from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter

import msgspec
from django.db import transaction
from django.db.models import JSONField
from django.utils import timezone

from games.hot_queries import update
from games.play.clocks.running import forfeit, note_arrival, overdue, run_clock
from games.play.live import pushes
from games.play.models import Game
from games.play.refusals import Missing
from games.play.signals import Before, game_changed
from games.play.store import sql

_FIELDS = [field.name for field in Game._meta.concrete_fields]
_JSON_FIELDS = [field.name for field in Game._meta.concrete_fields if isinstance(field, JSONField)]
_read_fields = attrgetter(*(field.attname for field in Game._meta.concrete_fields))


def find_game(game_id: str, lock: bool = False) -> Game:
    game = sql.game(Game, game_id, lock) if game_id.isalnum() else None
    if game is None:
        raise Missing("There is no such game. Its host may have cancelled it.")
    return game


def find_game_at(game_id: str, seq: int) -> Game:
    game = find_game(game_id)
    if seq > game.seq:
        raise Missing("The game has not reached that point.")
    return game


@contextmanager
def changing(game_id: str) -> Iterator[Game]:
    """Lock a game, and afterwards save each field that has changed. Nobody hears of it until the commit.

    An overdue game is ended first, in a transaction of its own, and the caller then finds it finished.
    Deadlines are judged only here, under the lock, so a move that races one has exactly one outcome.
    """
    late = True
    while late:
        with transaction.atomic():
            game = find_game(game_id, lock=True)
            before, values = _before(game), _values(game)
            if late := overdue(game):
                forfeit(game)
            else:
                yield game
            _save(game, before, values)


def _before(game: Game) -> Before:
    if seat := game.deciding_seat:
        claimed, deciders = "claim" in game.offers_data, frozenset(game.deciders)
        return Before(game.seq, game.status, seat.side, seat.pilot, seat.player_id, claimed, deciders)
    return Before(game.seq, game.status, None, "")


def _values(game: Game) -> dict[str, object]:
    """Return each field's value by name. JSON is kept as text, since it can be changed in place."""
    values = dict(zip(_FIELDS, _read_fields(game), strict=True))
    return values | {name: msgspec.json.encode(values[name]) for name in _JSON_FIELDS}


def _save(game: Game, before: Before, values: dict[str, object]) -> None:
    if game.status != before.status:
        game.waiting_since = timezone.now()
    if game.seq > before.seq:
        note_arrival(game, before.player_id)
    run_clock(game)
    game.version += 1
    update(game, ["updated", *(name for name, value in _values(game).items() if value != values[name])])
    game_changed.send(Game, game=game, before=before)
    # A push that fails is logged and no more: the move stands, and pages catch up by heartbeat.
    transaction.on_commit(lambda: pushes.to_table(game, after=before.seq), robust=True)
    if game.seq == before.seq or game.status != before.status:
        transaction.on_commit(pushes.to_lobby, robust=True)
