"""All of a season's records as one ZIP file, in which `jetduel verify` can check every roll."""

from io import BytesIO
from math import ceil
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.text import slugify

from games.leagues.ledger import Ledger
from games.leagues.models import Leg
from games.play.models import Game
from games.play.store.records import record_of
from rules.core.record_files import write_record

GAMES_IN_A_PART = 1000
"""A server holds a whole download in memory, so a season with more games comes in several files."""


def games_of(ledger: Ledger) -> list[tuple[str, Leg]]:
    """List the ID and the leg of each game, round by round, with the games that a withdrawal stopped."""
    links = Leg.stopped_games.through.objects.filter(leg__match__round__stage__season=ledger.season)
    stopped: dict[int, list[str]] = {}
    for leg_id, game_id in links.order_by("pk").values_list("leg", "game"):
        stopped.setdefault(leg_id, []).append(game_id)
    return [
        (game_id, leg)
        for match in ledger.matches_in_order
        for leg in match.leg_list
        for game_id in (*stopped.get(leg.pk, ()), leg.game_id)
        if game_id
    ]


def parts(ledger: Ledger) -> range:
    """Return the numbers of the season's files. There are none before its first game."""
    return range(1, ceil(len(games_of(ledger)) / GAMES_IN_A_PART) + 1)


def zipped(ledger: Ledger, part: int) -> bytes:
    """Pack one part's records, reading one game at a time. Only finished games have their dice secrets."""
    legs = dict(games_of(ledger)[(part - 1) * GAMES_IN_A_PART : part * GAMES_IN_A_PART])
    games = Game.objects.filter(pk__in=legs).order_by("created").prefetch_related("seats__player")
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for game in games.iterator(chunk_size=100):
            archive.writestr(_name(legs[game.pk], game.pk), write_record(record_of(game)))
    return file.getvalue()


def _name(leg: Leg, game_id: str) -> str:
    round, name = leg.match.round, slugify(f"{leg.sides[0]} v {leg.sides[1]} {game_id}")
    return f"{slugify(round.stage.name) or 'stage'}/round-{round.number:02}/{name}.json"
