"""Who is in each chat room. This is worked out from the seats, so giving up a seat also leaves its rooms."""

from dataclasses import dataclass

from games.chat.models import Room
from games.play.access import insiders
from games.play.models import Game, Status

TEAMS = (Room.BLUE, Room.RED)


@dataclass(frozen=True)
class Members:
    """A room's members, by player ID. If `only` is None, everyone is a member except those in `never`."""

    only: frozenset[int] | None = None
    never: frozenset[int] = frozenset()

    def __contains__(self, player_id: int | None) -> bool:
        return (self.only is None or player_id in self.only) and player_id not in self.never


def members(game: Game, room: Room) -> Members:
    sides = [
        frozenset(filter(None, (s.player_id for s in game.seating if s.side == side))) for side in (0, 1)
    ]
    if room in TEAMS:
        team = sides[TEAMS.index(room)]
        return Members(only=team if len(team) > 1 else frozenset())
    players = sides[0] | sides[1]
    if room == Room.PLAYERS:
        return Members(only=players if len(players) > 1 or game.status == Status.OPEN else frozenset())
    return Members(
        only=insiders(game) if game.private else None,
        never=frozenset() if game.status == Status.FINISHED else players,
    )


def rooms_for(game: Game, player_id: int | None) -> list[Room]:
    return [room for room in Room if player_id in members(game, room)]
