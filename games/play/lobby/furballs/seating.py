"""Who is where in a ready room, and how seats are dealt. `rooms.changing` saves what these change."""

from dataclasses import dataclass
from random import Random, SystemRandom

from django.utils.functional import cached_property

from games.play.lobby.lineups import people_a_seat
from games.play.models import Flyer, Furball, Standing
from games.players.models import Player
from rules.core.contract import Seat

LOTS: Random = SystemRandom()


@dataclass
class Room:
    furball: Furball
    flyers: list[Flyer]
    """Everyone who has come, in order of arrival, including those who are away or were removed."""

    @cached_property
    def all_seats(self) -> list[Seat]:
        return list(self.furball.ruleset.seats(self.furball.scenario))

    @cached_property
    def seats(self) -> dict[str, Seat]:
        """The seats that people can take, by key."""
        return {seat.key: seat for seat in self.all_seats if seat.decides}

    @property
    def people_a_seat(self) -> int:
        return people_a_seat(self.all_seats)

    @property
    def present(self) -> list[Flyer]:
        return [flyer for flyer in self.flyers if flyer.is_present]

    @property
    def seated(self) -> list[Flyer]:
        return [flyer for flyer in self.present if flyer.seat]

    @property
    def waiting(self) -> list[Flyer]:
        return [flyer for flyer in self.those(Standing.FLYING) if not flyer.seat]

    @property
    def away(self) -> list[Flyer]:
        """The people from the last game who have not come back for the rematch."""
        return [flyer for flyer in self.flyers if flyer.is_away]

    @property
    def leader(self) -> Flyer | None:
        """Whoever runs the room. That is its host, or the longest-standing person if the host is away."""
        return self.flyer_of(self.furball.host) or next(iter(self.present), None)

    def those(self, standing: Standing) -> list[Flyer]:
        return [flyer for flyer in self.flyers if flyer.standing == standing and not flyer.is_away]

    def record_of(self, player: Player | None) -> Flyer | None:
        """Return the player's entry, even if they are away or were removed."""
        return next((flyer for flyer in self.flyers if player and flyer.player_id == player.pk), None)

    def flyer_of(self, player: Player | None) -> Flyer | None:
        """Return the player's entry if they are in the room."""
        flyer = self.record_of(player)
        return flyer if flyer and flyer.is_present else None

    def crew_of(self, key: str) -> list[Flyer]:
        return [flyer for flyer in self.seated if flyer.seat == key]

    def has_room(self, key: str) -> bool:
        return key in self.seats and len(self.crew_of(key)) < self.people_a_seat

    def put(self, flyer: Flyer, key: str, standing: str = Standing.FLYING) -> None:
        """Move someone to a seat, or out of theirs if `key` is "". Any swap that involves them lapses."""
        flyer.seat, flyer.standing, flyer.is_away, flyer.asks = key, standing, False, None
        for other in self.flyers:
            if other.asks_id == flyer.pk:
                other.asks = None

    def swap(self, one: Flyer, other: Flyer) -> None:
        """Exchange two people's places. Whoever gives up a seat to a watcher becomes a watcher."""
        place = one.seat, one.standing
        self.put(one, other.seat, other.standing)
        self.put(other, *place)

    def deal(self, flyer: Flyer) -> None:
        """Give someone a free seat on the side with fewer people, or have them wait if none is free.

        People who are away count towards their last side, and their seats go last of all. A side's other
        seats go in the scenario's order, ending with those that the rulebook gives to its own pilot. A lot
        decides between even sides.
        """
        self.put(flyer, "")
        claims = [each.seat for each in self.flyers if each.seat]
        sides = [self.seats[key].side for key in claims]
        first_side = LOTS.randrange(2)

        def rank(seat: Seat) -> tuple[bool, int, bool, bool]:
            is_claimed = claims.count(seat.key) >= self.people_a_seat
            return is_claimed, sides.count(seat.side), bool(seat.rulebook_pilot), seat.side != first_side

        if free := [seat for seat in self.seats.values() if self.has_room(seat.key)]:
            self.put(flyer, min(free, key=rank).key)

    def deal_again(self) -> None:
        """Deal every seat afresh by lot. Those who were waiting are sure of a seat before anyone else."""
        hands = [*LOTS.sample(self.waiting, len(self.waiting)), *LOTS.sample(self.seated, len(self.seated))]
        for flyer in self.flyers:
            flyer.seat, flyer.asks = "", None
        flying = hands[: len(self.seats) * self.people_a_seat]
        for flyer in LOTS.sample(flying, len(flying)):
            self.deal(flyer)

    def fill(self) -> None:
        """Deal any free seats to those who have waited longest."""
        for flyer in self.waiting[: len(self.seats) * self.people_a_seat - len(self.seated)]:
            self.deal(flyer)
