"""What the views of a night share: which night is meant, who is asking, and whether they may."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.functional import cached_property

from games.leagues.clubs.memberships import membership
from games.nights.live.countdowns import countdown_of
from games.nights.models import Night
from games.nights.running.arranging import organises
from games.nights.running.rounds import find_night
from games.nights.scoreboard import Scoreboard
from games.play.lobby.links import limited_reach, shareable
from games.play.refusals import Forbidden
from games.players.guests import player_of
from games.players.limits import Limit
from games.players.models import Player
from games.qr_codes import as_svg

CHANGES = Limit(60, "changes to nights")
View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    night: Night

    @property
    def player(self) -> Player | None:
        return player_of(self.request)

    @property
    def by(self) -> Player:
        assert self.player, "the view is open to anyone"
        return self.player

    @cached_property
    def organises(self) -> bool:
        return organises(self.night, self.player)

    @cached_property
    def scoreboard(self) -> Scoreboard:
        return Scoreboard(self.night)

    @property
    def member(self) -> Any:
        return self.night.club and membership(self.night.club, self.player)

    @property
    def data(self) -> Any:
        return self.request.POST if self.request.method == "POST" else None

    @property
    def link(self) -> str:
        return shareable(self.request, self.night.get_absolute_url())

    @property
    def reach(self) -> str:
        return limited_reach(self.link)

    @property
    def qr_code(self) -> str:
        return as_svg(self.link)

    @property
    def news(self) -> dict[str, Any]:
        """What every page that follows a night is told. docs/nights.md describes it."""
        return {"stamp": self.stamp, "countdown": countdown_of(self.night)}

    @cached_property
    def stamp(self) -> str:
        """It changes whenever a page must be drawn again. Check-in opens with no change to the night."""
        return f"{self.night.version}{'+' * self.night.takes_check_ins}"

    @property
    def has_news(self) -> bool:
        return self.request.GET.get("seen") != self.stamp

    def html(self, template: str, **context: Any) -> str:
        return render_to_string(f"nights/{template}.html", self._shared | context, self.request)

    def page(self, template: str, **context: Any) -> HttpResponse:
        status = 422 if "form" in context and context["form"].errors else 200
        return render(self.request, f"nights/{template}.html", self._shared | context, status=status)

    @property
    def _shared(self) -> dict[str, Any]:
        return {"visit": self, "night": self.night, "club": self.night.club}


def night_view(for_organisers: bool = False) -> Callable[[View], View]:
    """Decorate a view whose route has a night, so that it gets a `Visit`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, night_id: str, **route: Any) -> HttpResponse:
            visit = Visit(request, find_night(night_id))
            if for_organisers and not visit.organises:
                raise Forbidden("Only the night’s organisers can do that.")
            if request.method == "POST" and visit.player:
                CHANGES.spend(visit.player.pk)
            response = view(visit, **route)
            add_never_cache_headers(response)
            return response

        return guarded

    return decorate
