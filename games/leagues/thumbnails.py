"""A league's games as small boards, with the players named as their club names them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from games.leagues.models import Match, Member
from games.play.live.updates import Side
from games.play.lobby.listings import Listing, listings
from games.play.models import Game

SHOWN = 24


@dataclass(frozen=True)
class _ClubSide(Side):
    entrant: str

    @property
    def holders(self) -> str:
        return self.entrant


def boards_of(matches: Iterable[Match], viewer: Member | None) -> dict[str | None, Listing]:
    """By game's id, in the matches' order. If there are too many, those that moved last are shown."""
    legs = {leg.game_id: leg for match in matches for leg in match.leg_list if leg.game_id}
    found = listings(Game.objects.filter(pk__in=legs), viewer.player_id if viewer else None, SHOWN)
    boards = {each.game.pk: each for each in found}
    return {
        pk: replace(
            boards[pk],
            sides=[_ClubSide(**vars(side), entrant=str(leg.sides[side.number])) for side in boards[pk].sides],
        )
        for pk, leg in legs.items()
        if pk in boards
    }
