"""What a chat app shows of a link: the tags in a page's head, and the picture that they name."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.play.actions.transaction import find_game
from games.play.live.updates import sides_of, verdict
from games.play.lobby.links import shareable
from games.play.models import Game, Status
from games.play.refusals import Missing
from games.play.store.previews import preview_of
from games.players.limits import address_of


class Unfolding(NamedTuple):
    """The data of templates/unfolding.html."""

    title: str
    sentence: str
    picture: str = ""


def who_fought(game: Game) -> str:
    """Name each side's players. A record that was uploaded may name none, so it gives its forces instead."""
    return " against ".join(
        f"{it.name if game.imported else it.holders} as {it.colour}" for it in sides_of(game)
    )


def of_a_game(request: HttpRequest, game: Game, at: int | None) -> Unfolding | None:
    if game.private:
        return None
    standing = "Seats are still open" if game.status == Status.OPEN else verdict(game) or "Watch it live"
    sentence = f"{game.ruleset.title}: {who_fought(game)}. {standing}."
    return Unfolding(game.title, sentence, _address(request, game, at))


def of_an_invitation(request: HttpRequest, game: Game) -> Unfolding:
    if game.private:
        return Unfolding("An invitation", "Someone has kept you a seat in a private game.")
    sentence = f"{game.host or 'The host'} has kept you a seat in a game of {game.ruleset.title}."
    return Unfolding(f"An invitation to {game.title}", sentence, _address(request, game, None))


def _address(request: HttpRequest, game: Game, at: int | None) -> str:
    # Chat apps keep a picture for as long as its address stays the same.
    query = {"v": game.version} if at is None else {"at": at}
    return shareable(request, reverse("play:preview", args=[game.id], query=query))


def png(request: HttpRequest, game: Game, seq: int | None) -> HttpResponse:
    return HttpResponse(preview_of(game, seq, address_of(request)), content_type="image/png")


@require_safe
@cache_control(private=True, max_age=300)
def preview(request: HttpRequest, game_id: str) -> HttpResponse:
    game, asked = find_game(game_id), request.GET.get("at", "")
    if game.private:
        raise Missing("A private game has no picture.")
    return png(request, game, min(int(asked), game.seq) if asked.isdecimal() and len(asked) < 9 else None)
