"""The pages and buttons for taking a seat, and for the host's control of invitations."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.boards.registry import presenter_for
from games.play.actions.transaction import find_game
from games.play.clocks.time_controls import describe
from games.play.live.updates import sides_of
from games.play.lobby import invitations
from games.play.lobby.bids import bid_choices
from games.play.refusals import Conflict, Forbidden, Refusal
from games.play.views.previews import of_an_invitation
from games.players.guests import enlist, name_of, player_of, resent_by
from games.players.names import NameForm


def _bid_in(request: HttpRequest) -> float | None:
    try:
        return float(request.POST.get("bid", ""))
    except ValueError:
        return None


@never_cache
def invitation(request: HttpRequest, game_id: str, token: str) -> HttpResponse:
    """Show an invitation, or accept it on a post. A GET changes nothing, since chat programs open links."""
    game = find_game(game_id)
    form = NameForm(request.POST if request.method == "POST" else None, initial={"name": name_of(request)})
    player = player_of(request)
    # Read before the invitation, so that a claim in between cannot leave it without seats.
    seating = game.seating
    try:
        offer = invitations.find_invitation(game, token)
        if form.is_valid():
            player = enlist(request, form.cleaned_data["name"])
            return redirect(invitations.claim(game_id, player, token, _bid_in(request)))
    except Refusal:
        player = player or resent_by(request)
        # People keep the link that they were sent, and use it to come back.
        if player and game.seats.filter(player=player).exists():
            return redirect(game)
        raise
    presenter = presenter_for(game.ruleset_slug)
    seats = [seat for seat in seating if seat.invitation_id == offer.pk]
    context = {
        "game": game,
        "form": form,
        "invitation": offer,
        "unfolding": of_an_invitation(request, game),
        "bids": bid_choices(game.ruleset, game.scenario) if offer.bid is not None else (),
        "clock": describe(game.control),
        "seats": seats,
        "side": sides_of(game)[seats[0].side],
        "is_host": player is not None and player.pk == game.host_id,
        "folder": presenter.folder,
        "card": presenter.card(game.scenario),
    }
    return render(request, "play/invitation.html", context)


@require_POST
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    """Take a seat that is open to anyone."""
    game, player = find_game(game_id), enlist(request)
    barred = None
    for offer in game.invitations.filter(public=True):
        if str(offer.pk) == request.POST.get("offer"):
            try:
                return redirect(invitations.claim(game_id, player, offer.token, _bid_in(request)))
            except (Conflict, Forbidden) as refusal:
                barred = refusal if game.invitations.filter(token=offer.token).exists() else None
    if game.seats.filter(player=player).exists():
        return redirect(game)
    raise barred or Conflict("Someone else has just taken that seat, or the host has withdrawn it.")


@require_POST
def reissue(request: HttpRequest, game_id: str, token: str) -> HttpResponse:
    invitations.reissue(game_id, player_of(request), token, public="public" in request.POST)
    return redirect("play:table", game_id)


@require_POST
def decline(request: HttpRequest, game_id: str) -> HttpResponse:
    invitations.decline(game_id, player_of(request))
    messages.success(request, "You have declined, and the host can see that.")
    return redirect("play:home")


@require_POST
def leave(request: HttpRequest, game_id: str) -> HttpResponse:
    invitations.leave(game_id, player_of(request))
    messages.success(request, "You have given your seat back.")
    return redirect("play:home")


@require_POST
def cancel(request: HttpRequest, game_id: str) -> HttpResponse:
    invitations.cancel(game_id, player_of(request))
    messages.success(request, "The game is cancelled, and its links no longer work.")
    return redirect("play:home")
