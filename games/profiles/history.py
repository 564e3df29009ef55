"""A player's finished games, as a given visitor may see them."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from games.play.lobby.my_games import IS_FINISHED
from games.play.models import Game, Seat
from games.players.models import Player
from rules.registry import RULESETS

WON, DRAWN, LOST = "Won", "Drawn", "Lost"


@dataclass(frozen=True)
class Record:
    title: str
    against_people: Counter[str]
    against_computer: Counter[str]


def finished_games(player: Player, viewer: Player | None) -> QuerySet[Game]:
    """Return the player's finished games, with unlisted and private ones only if the viewer played too."""
    shared = (
        Seat.objects.filter(player=viewer).values("game") if viewer else Seat.objects.none().values("game")
    )
    games = Game.objects.filter(IS_FINISHED, pk__in=player.seats.values("game"), lesson="")
    return games.filter(Q(listed=True) | Q(pk__in=shared)).order_by("-updated")


def outcome(game: Game, player: Player) -> str:
    """Return whether the player won, drew or lost a game. An organiser's ruling overrides its own ending.

    The text is empty if the game was aborted or annulled, or if the player flew both sides.
    """
    return _outcome(game, {seat.side for seat in game.seats_of(player.pk)})


def _outcome(game: Game, sides: set[int]) -> str:
    result, ruling = game.result, game.ruling
    if not result or len(sides) != 1 or (result.reason, result.winner) == ("abandoned", None):
        return ""
    if result.winner is None:
        return LOST if ruling and ruling.both_lose else DRAWN
    return WON if result.winner in sides else LOST


def records(player: Player, games: QuerySet[Game]) -> list[Record]:
    sides: dict[str, set[int]] = {}
    manned: set[tuple[str, int]] = set()
    seats = Seat.objects.filter(game__in=games.order_by(), player__isnull=False)
    for game_id, side, holder in seats.values_list("game", "side", "player"):
        manned.add((game_id, side))
        if holder == player.pk:
            sides.setdefault(game_id, set()).add(side)
    found = {slug: Record(ruleset.title, Counter(), Counter()) for slug, ruleset in RULESETS.items()}
    for game in games.only("ruleset_slug", "ending_data", "ruling_data").iterator():
        if result := _outcome(game, sides.get(game.pk, set())):
            record, human = found[game.ruleset_slug], (game.pk, 1 - min(sides[game.pk])) in manned
            (record.against_people if human else record.against_computer)[result] += 1
    return [record for record in found.values() if record.against_people or record.against_computer]
