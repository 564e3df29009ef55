"""Sending, reading and removing chat messages."""

import json
from collections.abc import Iterable
from functools import partial

from django.db import transaction
from django.utils.safestring import SafeString

from games.boards.rendering import fragment
from games.chat.models import MAX_LENGTH, Message, Room
from games.chat.rooms import members, rooms_for
from games.play.actions.transaction import find_game
from games.play.live import pushes
from games.play.live.fan_out import Push
from games.play.models import Game
from games.play.refusals import Conflict, Forbidden, Illegal
from games.players.limits import Limit
from games.players.locks import LEFT, stays
from games.players.models import Player
from games.players.names import one_line
from games.players.relations import muted_by

SHOWN = 100
MESSAGES = Limit(20, "chat messages")


def say(game: Game, author: Player, room: str, text: str) -> Message:
    if room not in rooms_for(game, author.pk):
        raise Forbidden("You are not in that room.")
    if not (text := one_line(text)):
        raise Illegal("Type a message first.")
    if len(text) > MAX_LENGTH:
        raise Illegal(f"A message can have at most {MAX_LENGTH} characters, and that has {len(text)}.")
    MESSAGES.spend(author.pk)
    with transaction.atomic():
        # The lock keeps the game from being deleted before the message is stored.
        find_game(game.id, lock=True)
        if not stays(author.pk):
            raise Conflict(LEFT)
        message = Message.objects.create(game=game, room=room, author=author, text=text)
    _tell(game, Room(room), {"type": "chat", **described(message)})
    return message


def described(message: Message) -> dict[str, object]:
    html: SafeString = fragment("chat/message.html", {"message": message})
    return {"id": message.pk, "room": message.room, "author": message.author_id, "html": html}


def history(game: Game, viewer: Player | None) -> dict[str, object]:
    """Return the viewer's rooms and the latest messages in each, leaving out people whom they have muted."""
    rooms, muted = rooms_for(game, viewer.pk if viewer else None), muted_by(viewer.pk) if viewer else ()
    said = (
        Message.objects.filter(game=game).exclude(author__in=muted).select_related("author").order_by("-id")
    )
    return {
        "me": viewer.pk if viewer else None,
        "muted": list(muted),
        "rooms": [{"name": room.value, "title": room.label} for room in rooms],
        "messages": [
            described(each) for room in rooms for each in list(said.filter(room=room)[:SHOWN])[::-1]
        ],
    }


def remove(messages: Iterable[Message]) -> None:
    """Delete the messages, and remove them from the open pages that show them."""
    for message in messages:
        _tell(message.game, Room(message.room), {"type": "unsaid", "id": message.pk})
        message.delete()


def _tell(game: Game, room: Room, news: dict[str, object]) -> None:
    present = members(game, room)
    push = Push(pushes.table_topic(game.id), json.dumps(news), present.only, present.never)
    transaction.on_commit(partial(pushes.send, push), robust=True)
