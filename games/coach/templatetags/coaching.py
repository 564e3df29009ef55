"""Filters that say whether to offer a hint or a review, so that `games.play` need not import the coach."""

from django import template

from games.coach import hints, reviews
from games.play.models import Game
from games.players.models import Player

register = template.Library()


@register.filter
def has_hints(game: Game, visitor: Player | None) -> bool:
    return hints.has_hints(game, visitor.pk if visitor else None)


@register.filter
def can_be_reviewed(game: Game) -> bool:
    return reviews.can_be_reviewed(game)
