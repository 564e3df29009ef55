"""Whose shared lines and notepads a player can see."""

from django.db.models import Q

from games.play.models import Game
from games.players.relations import muted_by


def team_mates(game: Game, player_id: int | None) -> set[int]:
    """Return the IDs of the others who fly on the player's side. Whoever flies on both sides has no team."""
    sides: dict[int | None, set[int]] = {}
    for seat in game.seating:
        sides.setdefault(seat.player_id, set()).add(seat.side)
    own = sides.pop(player_id, set())
    if not player_id or len(own) != 1:
        return set()
    return {each for each, theirs in sides.items() if each and theirs == own}


def seen_by(game: Game, player_id: int | None) -> Q:
    """Return a filter for the player's own lines or notepad in a game, and those that their team shares."""
    mates = team_mates(game, player_id)
    heard = mates and mates - muted_by(player_id)
    return Q(game=game) & (Q(owner=player_id or 0) | Q(shared=True, owner__in=heard))
