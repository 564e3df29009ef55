"""Filling the empty seats of an open game."""

from django.db import transaction
from django.utils.crypto import constant_time_compare

from games.play import bidding, pushes
from games.play.access import NO_GAME
from games.play.changes import changing, find_game
from games.play.models import Game, Invitation, Status, new_token
from games.play.moves import obey_orders
from games.play.refusals import Conflict, Forbidden
from games.play.rows import state_of
from games.players.locks import LEFT, stays
from games.players.models import Player
from games.players.relations import blocks


def find_invitation(game: Game, token: str | None) -> Invitation:
    """Without a token, the first invitation that is open to anyone."""
    for invitation in game.invitations.all():
        if (
            constant_time_compare(invitation.token, token.encode(errors="replace"))
            if token
            else invitation.public
        ):
            return invitation
    if game.private:
        find_game(NO_GAME)
    if game.status != Status.OPEN:
        raise Conflict("Every seat in this game has been taken.")
    if token:
        raise Forbidden("This invitation has been used or withdrawn. Ask the host for a new link.")
    raise Forbidden("This game's empty seats need an invitation.")


def claim(game_id: str, player: Player, token: str | None, bid: float | None = None) -> Game:
    with changing(game_id) as game:
        if not stays(player.pk):
            raise Conflict(LEFT)
        invitation = find_invitation(game, token)
        _check_welcome(game, invitation, player)
        if invitation.bid is not None:
            bidding.settle(game, invitation, bid)
        if invitation.bid is not None or game.status == Status.PLAYING:
            transaction.on_commit(lambda: pushes.to_reload(game_id), robust=True)
        invitation.seats.update(player=player)
        invitation.delete()
        vars(game).pop("seating", None)
        if game.status == Status.PLAYING:
            game.rated = False
            game.drop_offers("seat-link")
        elif not game.invitations.exists():
            game.status = Status.PLAYING
            obey_orders(game, state_of(game))
    return game


def _check_welcome(game: Game, invitation: Invitation, player: Player) -> None:
    if invitation.reserved_for_id not in (None, player.pk):
        raise Forbidden("This seat is being kept for someone else.")
    if game.host_id and blocks(game.host_id, player.pk):
        raise Forbidden("You cannot join this host's games.")
    if game.status == Status.PLAYING:
        if game.seats_of(player.pk):
            raise Conflict("You are in this game already. Send the link to your substitute.")
        return
    if game.rated and player.user_id is None:
        raise Forbidden("This game is rated, which needs an account. Sign up, and come back to it.")
    side = next(seat.side for seat in game.seating if seat.invitation_id == invitation.pk)
    if game.rated and any(seat.side != side for seat in game.seats_of(player.pk)):
        raise Forbidden("In a rated game you cannot fly for both sides.")


def reissue(game_id: str, host: Player | None, token: str, public: bool) -> None:
    """Withdraw an invitation's link, and offer its seats by a new one."""
    with changing(game_id) as game:
        _check_host(game, host)
        if game.status != Status.OPEN:
            raise Conflict("Every seat in this game has been taken.")
        if public and game.private:
            raise Conflict("A private game cannot be offered in the lobby.")
        invitation = find_invitation(game, token)
        invitation.token, invitation.public, invitation.reserved_for = new_token(), public, None
        invitation.declined, invitation.decliner = False, None
        invitation.save()


def decline(game_id: str, player: Player | None) -> None:
    """The host finds the seat free again, under a link that only they know."""
    with changing(game_id) as game:
        if not (player and (kept := game.invitations.filter(reserved_for=player).first())) or game.arranged:
            raise Forbidden("No seat in this game is waiting for your answer.")
        kept.token, kept.reserved_for, kept.declined, kept.decliner = new_token(), None, True, player
        kept.save()


def cancel(game_id: str, host: Player | None) -> None:
    """Nobody has moved in an open game, so there is nothing to keep."""
    with transaction.atomic():
        game = find_game(game_id, lock=True)
        _check_host(game, host)
        if game.status != Status.OPEN:
            raise Conflict("The game has begun. You can resign it, but not cancel it.")
        game.delete()
        transaction.on_commit(lambda: pushes.to_reload(game_id), robust=True)


def _check_host(game: Game, player: Player | None) -> None:
    if player is None or game.host_id != player.pk:
        raise Forbidden("Only the host can do that.")
