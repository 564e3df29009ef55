"""Handing a player's seats to a substitute or the computer, once the other side has agreed.

The game then becomes unrated. The caller must hold the game's lock.
"""

from django.db import transaction
from msgspec.structs import replace

from games.play.actions.transaction import changing
from games.play.live import pushes
from games.play.models import Game, Invitation, Offer
from games.play.refusals import Conflict, Forbidden
from games.players.models import Player
from rules.pilots import pilots_for

KINDS = ("substitute", "computer", "seat-link")
"""The kinds of offer that hand a seat over. A "seat-link" stands until the substitute uses the link."""


def check(game: Game, player_id: int | None, kind: str) -> None:
    if game.arranged:
        raise Forbidden("This game was arranged by an organiser, who alone can bring in a substitute.")
    if game.offers_data.keys() & KINDS:
        raise Conflict("A seat is being handed over already.")
    keys = {seat.key for seat in game.seats_of(player_id)}
    if kind == "computer" and any(seat.mate and seat.key in keys for seat in game.seating):
        raise Conflict("A seat that team-mates share cannot go to the computer.")


def carry_out(game: Game, kind: str, offer: Offer) -> None:
    game.drop_offers(kind)
    seats = game.seats.filter(player=offer.player)
    if kind == "substitute":
        seats.update(invitation=game.invitations.create())
        game.note_offer("seat-link", offer)
    else:
        # A rulebook's own pilot flies under rules that were fixed when the game began.
        pilot = next(name for name in pilots_for(game.ruleset) if name not in game.ruleset.own_pilots())
        seats.update(player=None, pilot=pilot, orders={})
        game.rated = False
        game.drop_offers("draw", "pause", "resume", "claim")
        transaction.on_commit(lambda: pushes.to_reload(game.id), robust=True)
    vars(game).pop("seating", None)


def link_for(game: Game, player_id: int | None) -> Invitation | None:
    offer = game.offers.get("seat-link")
    return game.invitations.first() if offer and offer.player == player_id else None


def follow_to_account(player: Player, account: Player, **signal: object) -> None:
    games = Game.objects.filter(seats__player=player, offers_data__has_any_keys=KINDS)
    for game_id in sorted(set(games.values_list("pk", flat=True))):
        with changing(game_id) as game:
            for kind, offer in game.offers.items():
                if offer.player == player.pk:
                    game.note_offer(kind, replace(offer, player=account.pk))
