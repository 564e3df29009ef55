"""The reasons why a request changed nothing. Pages, sockets and the API all give the same ones."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.players.limits import TooOften

Route = ParamSpec("Route")


class Refusal(Exception):
    status: int

    def __init__(self, detail: str, rule: str = "") -> None:
        super().__init__(detail)
        self.detail = detail
        self.rule = rule


class Missing(Refusal):
    status = 404


class Forbidden(Refusal):
    status = 403


class Conflict(Refusal):
    status = 409


class Illegal(Refusal):
    status = 422


class RefusalMiddleware(MiddlewareMixin):
    """Turns a refusal that a view raised into a page with its reason, and a link back to the game."""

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


def refuses_in_json(view: Callable[Route, HttpResponse]) -> Callable[Route, HttpResponse]:
    """Make a view that a script calls answer a refusal with `{detail}` in JSON, and not with a page."""

    @wraps(view)
    def answer(*args: Route.args, **kwargs: Route.kwargs) -> HttpResponse:
        try:
            return view(*args, **kwargs)
        except Refusal as refusal:
            return JsonResponse({"detail": refusal.detail}, status=refusal.status)
        except TooOften as error:
            return JsonResponse(
                {"detail": str(error)}, status=429, headers={"Retry-After": error.retry_after}
            )

    return answer
