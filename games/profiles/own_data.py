"""The export of all that the site keeps about a player."""

import json
from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from allauth.account.models import EmailAddress
from django.forms.models import model_to_dict

from games.play.models import Game
from games.play.store.records import record_of
from games.players.models import Player
from games.players.signals import exporting
from rules.core.record_files import write_record


def export(player: Player, file: IO[bytes]) -> None:
    """Write a ZIP file that holds `player.json` and the record of each of the player's games."""
    data: dict[str, Any] = {
        **model_to_dict(player, exclude=["user", "departed"]),
        "joined": player.created,
        "email": list(EmailAddress.objects.filter(user=player.user_id).values("email", "verified")),
        "api_tokens": list(player.tokens.values("label", "created")),
        "muted_and_blocked": list(player.relations.values("kind", "other__name")),
        "chat": list(player.chat_messages.values("game", "room", "text", "created")),
        "reports": list(player.reports_made.values("accused__name", "complaint", "created")),
    }
    for _, more in exporting.send(Player, player=player):
        data |= more if isinstance(more, dict) else {}
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("player.json", json.dumps(data, default=str, ensure_ascii=False, indent=2))
        for game in _games(player):
            archive.writestr(f"games/{game.id}.json", write_record(record_of(game)))


def _games(player: Player) -> Iterator[Game]:
    ids = {*player.seats.values_list("game", flat=True), *player.hosted_games.values_list("id", flat=True)}
    return (game for each in sorted(ids) if (game := Game.objects.filter(pk=each).first()))
