from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html

from games.leagues.fixtures import deadlines
from games.leagues.fixtures.results import result_text, was_corrected
from games.leagues.formats.margins import margin_text
from games.leagues.formats.standings import points_text
from games.leagues.models import Club, Leg, Season
from games.leagues.ratings.history import histories
from games.play.live.updates import told
from games.play.models import Game
from games.players.models import Player

register = template.Library()

register.filter("points", points_text)
register.filter("margin", margin_text)
register.filter("result", result_text)


@register.filter
def link(subject: Club | Season) -> str:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', subject.get_absolute_url(), subject)


@register.inclusion_tag("leagues/button.html")
def post_button(label: str, route: str, *args: int, **options: str) -> dict[str, str]:
    """Draw a button that posts to a route. `look` is its class, `field` its name and `ask` a confirmation."""
    return {"label": label, "to": reverse(route, args=args), **options}


@register.inclusion_tag("leagues/ratings_of.html")
def ratings_of(player: Player) -> dict[str, Any]:
    return {"histories": [] if player.departed else histories(player)}


@register.simple_tag
def waiting_fixtures(player: Player | None) -> list[deadlines.OpenFixture]:
    """List a player's fixtures that have no game yet, or have a time that is proposed or agreed."""
    return [
        each
        for each in deadlines.fixtures_of(player or None)
        if each.fixture.has_time_to_accept
        or each.fixture.held_until
        or not all(leg.game_id or leg.how for leg in each.fixture.leg_list)
    ]


def _leg_of(game: Game) -> Leg | None:
    """Return the game's leg, or None for an ordinary game or a game whose fixture was redrawn."""
    legs = Leg.objects.select_related(
        "match__round__stage__season__club", "match__first__member", "match__second__member"
    )
    if not game.arranged:
        return None
    return legs.filter(game=game).first() or legs.filter(stopped_games=game).first()


@register.inclusion_tag("leagues/fixture_of.html")
def fixture_of(game: Game) -> dict[str, Any]:
    return {"leg": _leg_of(game)}


@register.inclusion_tag("leagues/result_of.html")
def league_result_of(game: Game) -> dict[str, Any]:
    leg = _leg_of(game)
    stopped = leg and leg.game_id != game.pk
    corrected = leg and not stopped and game.ending and was_corrected(leg, game.ending)
    return {
        "leg": leg,
        "stopped": stopped,
        "own_ending": corrected and game.ending and told(game.ending),
    }
