from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.play.refusals import Refusal


class RefusalMiddleware(MiddlewareMixin):
    """A view need not catch a refusal: the visitor gets its reason, and the way back to the game."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        found = error.status != 404 and request.resolver_match
        context = {
            "title": "That could not be done" if found else "Not found",
            "detail": error.detail,
            "missing_game": not found and request.path.startswith("/games/"),
            "game_id": found.kwargs.get("game_id") if found else None,
        }
        return render(request, "problem.html", context, status=error.status)
