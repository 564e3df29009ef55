from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.chat.messages import described, history, say
from games.play.actions.transaction import find_game
from games.play.refusals import refuses_in_json
from games.players.guests import enlist, player_of
from games.resubmission import final


@require_http_methods(["GET", "POST"])
@never_cache
@refuses_in_json
def chat(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(game_id)
    if request.method == "GET":
        return JsonResponse(history(game, player_of(request)))
    message = say(game, enlist(request), request.POST.get("room", ""), request.POST.get("text", ""))
    return final(JsonResponse(described(message)))
