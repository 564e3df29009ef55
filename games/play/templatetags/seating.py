"""What a visitor can do about a seat or a rematch, so that no page offers a button that would be refused."""

from collections.abc import Iterable

from django import template

from games.boards.registry import presenter_for
from games.play.lobby import invitations, rematches
from games.play.lobby.lineups import warnings_for
from games.play.models import Game, Invitation, Seat, pilot_label
from games.players.models import Player
from rules.core.contract import AnyRuleset

register = template.Library()
register.filter(pilot_label)
register.simple_tag(invitations.may_leave)
register.simple_tag(rematches.prospect_of, name="rematch_prospect")


@register.simple_tag
def bar_on_seat(game: Game, invitation: Invitation, visitor: Player | None) -> str:
    return invitations.bar_on_claiming(game, invitation, visitor or None)


@register.simple_tag
def seat_name(ruleset: AnyRuleset, scenario: object, key: str) -> str:
    return presenter_for(ruleset.slug).seat_name(scenario, key)


@register.simple_tag
def seat_warnings(game: Game, seats: Iterable[Seat]) -> list[str]:
    return list(warnings_for(game, seats).values())
