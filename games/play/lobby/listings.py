"""The lobby's lists of games, each with a thumbnail of its board, and the filters for those lists."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.safestring import SafeString

from games.boards.registry import PRESENTERS, presenter_for
from games.boards.rendering import draw_thumbnail
from games.play.clocks.time_controls import describe
from games.play.live import watchers as presence
from games.play.live.pushes import table_topic
from games.play.live.updates import Side, sides_of, verdict
from games.play.models import Game, Invitation, Status
from games.play.store.rows import with_states
from games.players.models import Relation
from rules.registry import RULESETS

LIVELY = timedelta(minutes=2)
CANDIDATES = 100
SHOWN = 12


@dataclass(frozen=True)
class Listing:
    game: Game
    sides: list[Side]
    progress: str
    verdict: str
    thumbnail: SafeString
    my_move: bool
    watchers: int

    @property
    def terms(self) -> str:
        clock = describe(self.game.control) if self.game.clock_data else ""
        marks = "Rated" * self.game.rated, "No aids" * (not self.game.aids)
        return " · ".join(filter(None, (self.game.ruleset.title, clock, *marks)))


def listings(games: QuerySet[Game], viewer: int | None, most: int = SHOWN, skipped: int = 0) -> list[Listing]:
    """Return up to `most` of the games, after the first `skipped`. The latest to change come first."""
    found = []
    ordered = games.order_by("-updated", "pk").prefetch_related("seats__player", "host")
    for game, state in with_states(ordered[skipped : skipped + most]):
        presenter = presenter_for(game.ruleset_slug)
        found.append(
            Listing(
                game,
                sides_of(game),
                presenter.progress(state),
                verdict(game),
                draw_thumbnail(presenter, state),
                game.awaits(viewer),
                presence.watchers()[table_topic(game.id)],
            )
        )
    return found


def paged(games: QuerySet[Game], viewer: int | None, number: str, size: int = SHOWN) -> Page[Listing]:
    """Return the page of listings with this number, or the nearest page that there is."""
    page: Page[Any] = Paginator(range(games.count()), size).get_page(number)
    page.object_list = listings(games, viewer, size, size * (page.number - 1)) if page else []
    return page


def challenges_to(viewer: int | None) -> QuerySet[Game]:
    kept = Invitation.objects.filter(reserved_for=viewer) if viewer else Invitation.objects.none()
    return Game.objects.filter(pk__in=kept.values("game_id"))


def open_games(viewer: int | None = None) -> QuerySet[Game]:
    """Return the games with a seat for anyone, except those whose host is banned or blocked."""
    offered = Exists(Invitation.objects.filter(game=OuterRef("pk"), public=True))
    games = Game.objects.filter(offered, status=Status.OPEN, private=False).exclude(host__banned=True)
    if viewer is None:
        return games
    either = Q(player=viewer, other=OuterRef("host")) | Q(player=OuterRef("host"), other=viewer)
    return games.exclude(Exists(Relation.objects.filter(either, kind=Relation.Kind.BLOCK)))


def games_to_watch() -> QuerySet[Game]:
    return Game.objects.filter(status=Status.PLAYING, listed=True)


PACES = {
    "live": Q(clock_data__type="live"),
    "correspondence": Q(clock_data__type="correspondence"),
    "untimed": Q(clock_data__isnull=True),
}


class Filters(forms.Form):
    only = forms.ChoiceField(label="Game", required=False)
    pace = forms.ChoiceField(
        label="Clock", required=False, choices=[("", "Any clock"), *((pace, pace.title()) for pace in PACES)]
    )
    rated = forms.ChoiceField(
        label="Rating",
        required=False,
        choices=[("", "Rated or not"), ("yes", "Rated"), ("no", "Unrated")],
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        games = [("", "Every game"), *((slug, RULESETS[slug].title) for slug in PRESENTERS)]
        self.fields["only"] = forms.ChoiceField(label="Game", required=False, choices=games)
        self.is_valid()

    @property
    def in_use(self) -> bool:
        return any(self.cleaned_data.values())

    def narrow(self, games: QuerySet[Game]) -> QuerySet[Game]:
        """Return the games that pass the filters. A value that is not on offer is ignored."""
        chosen = self.cleaned_data
        if chosen.get("only"):
            games = games.filter(ruleset_slug=chosen["only"])
        if chosen.get("pace"):
            games = games.filter(PACES[chosen["pace"]])
        return games.filter(rated=chosen["rated"] == "yes") if chosen.get("rated") else games


def featured(games: QuerySet[Game]) -> Game | None:
    """Return the most watched game with a recent move. Ties go to league, then rated, then longer games."""
    lively = games.filter(updated__gte=timezone.now() - LIVELY).order_by("-updated")
    watchers = presence.watchers()
    return max(
        lively.only("arranged", "rated", "seq")[:CANDIDATES],
        key=lambda game: (watchers[table_topic(game.id)], game.arranged, game.rated, game.seq),
        default=None,
    )
