"""The menus beside the panel in which a player gives standing orders."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST

from games.boards.registry import presenter_for
from games.boards.rendering import fragment
from games.play.actions.standing_orders import set_orders
from games.play.models import Game, Status
from games.play.refusals import refuses_in_json
from games.play.store.rows import state_of
from games.players.guests import player_of
from games.players.models import Player


def orders_for(request: HttpRequest, game: Game, viewer: Player | None) -> SafeString:
    seats = game.seats_of(viewer.pk if viewer else None)
    if not seats or game.status != Status.PLAYING:
        return SafeString("")
    presenter, state = presenter_for(game.ruleset_slug), state_of(game)
    menus = [
        (seat, menu, seat.orders.get(menu.name, ""))
        for seat in seats
        for menu in presenter.order_menus(state, seat.key, seat.orders)
    ]
    given = sum(bool(value) for *_, value in menus)
    context = {"game": game, "menus": menus, "given": given, "several_seats": len(seats) > 1}
    return fragment("table/orders.html", context, request) if menus else SafeString("")


@require_POST
@refuses_in_json
def give(request: HttpRequest, game_id: str) -> HttpResponse:
    player, asked = player_of(request), request.POST
    order = {asked.get("order", ""): asked.get("value", "")}
    game = set_orders(game_id, player.pk if player else None, asked.get("seat", ""), order)
    return JsonResponse({"orders": orders_for(request, game, player)})
