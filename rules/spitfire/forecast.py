"""The shot and the risk of one aircraft's moves. docs/spitfire.md defines both."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from rules.core.hexes import Hex, Offset, seen_from
from rules.spitfire import formation, preview
from rules.spitfire.actions import Begin, Confirm
from rules.spitfire.charts import Gun
from rules.spitfire.combat import Shot
from rules.spitfire.flight import Flight
from rules.spitfire.preview import Outcome, Strength, strength
from rules.spitfire.routes import field
from rules.spitfire.state import Plane, State
from rules.spitfire.stations import zone
from rules.spitfire.threats import Threat
from rules.spitfire.ways import Way, Ways

Rank = tuple[bool, float, float, float]
NO_SHOT = Strength(0, 0)


class Prospect(NamedTuple):
    """A complete move, with what it offers and what it risks."""

    outcome: Outcome
    attack: Shot | None = None
    """The aircraft's best shot."""
    danger: Shot | None = None
    """The best shot at the aircraft, either at once or after the enemy's next move."""
    shot: Strength = NO_SHOT
    risk: Strength = NO_SHOT
    ends_fight: bool = False
    """The aircraft leaves the game, or breaks formation and so loses the game."""
    stranded: Plane | None = None
    """A wingman who could not follow this move."""

    @property
    def rank(self) -> Rank:
        """The greatest rank is the best: staying in the fight, then shot, then low risk, and then damage."""
        return not (self.ends_fight or self.stranded), self.shot.chance, -self.risk.chance, self.shot.hits


class Forecast:
    """Weighs one aircraft's moves from a position, and remembers what it has learnt of each hex."""

    def __init__(self, state: State, plane: Plane) -> None:
        self.state, self.plane, self.enemies = state, plane, state.flying(1 - plane.side)
        last_move = state.side == 1 and state.turn == state.scenario.last_turn
        enemy_is_next = plane.side == state.side and not last_move
        self._threats = [Threat(state, enemy) for enemy in self.enemies if enemy_is_next]
        self._wingmen = [
            (Ways(state, other), other.role.station)
            for other in state.to_move()
            if other.role and other.role.leader == plane.id and not other.role.joining
        ]
        self._threatened: dict[tuple[Hex, int], tuple[Strength, Shot | None]] = {}
        self._followed: dict[tuple[str, Hex, int], bool] = {}

    @cached_property
    def ways(self) -> Ways:
        return Ways(self.state, self.plane)

    def strongest(self, shots: Iterable[Shot]) -> tuple[Strength, Shot | None]:
        rated = [(strength(self.state, shot), shot) for shot in shots]
        return max(rated, key=lambda each: each[0]) if rated else (NO_SHOT, None)

    def threat(self, place: Hex, level: int) -> tuple[Strength, Shot | None]:
        """Return the best shot that an enemy could fly to, if the aircraft were in this hex at this level."""
        if (known := self._threatened.get((place, level))) is None:
            shots = (shot for each in self._threats for shot in each.shots_at(self.plane, place, level))
            known = self._threatened[place, level] = self.strongest(shots)
        return known

    def stranded(self, place: Hex, facing: int, level: int) -> Plane | None:
        """Return a wingman who could not reach his station if the aircraft ended its move like this."""
        for ways, station in self._wingmen:
            if not any(self._can_follow(ways, spot, level) for spot in zone(station, place, facing)):
                return ways.plane
        return None

    def _can_follow(self, ways: Ways, spot: Hex, level: int) -> bool:
        if (key := (ways.plane.id, spot, level)) not in self._followed:
            levels = range(max(1, level - 1), level + 2)
            self._followed[key] = any(
                any(ways.along(route, levels)) and ways.stays_on_map(route) for route in ways.ending_in(spot)
            )
        return self._followed[key]

    def of(self, outcome: Outcome) -> Prospect:
        plane = outcome.plane
        if plane.fate or formation.is_astray(self.state, plane):
            return Prospect(outcome, ends_fight=True)
        shot, attack = self.strongest(outcome.attacks)
        now, later = self.strongest(outcome.replies), self.threat(plane.hex, plane.level)
        risk, danger = now if now[0].chance >= later[0].chance else later
        stranded = self.stranded(plane.hex, plane.facing, plane.level)
        return Prospect(outcome, attack, danger, shot, risk, stranded=stranded)

    def confirmed(self, flight: Flight, confirm: Confirm) -> Prospect:
        return self.of(preview.outcome(flight, confirm))

    def destinations(self, flight: Flight) -> list[Prospect]:
        return [self.of(outcome) for outcome in preview.destinations(flight)]

    def best_finish(self, flight: Flight) -> Prospect | None:
        """Return the best of `destinations`, without flying to those that are sure to be no better."""
        best: Prospect | None = None
        for courses in preview.rivals(flight):
            end = courses[0]
            if best and not preview.may_matter(flight, end):
                risk, _ = self.threat(end.hex, flight.level(end))
                if best.rank >= (True, 0, -risk.chance, 0):
                    continue
            found = self.of(preview.best_of(flight, courses))
            best = found if not best or found.rank > best.rank else best
        return best

    def best_after(self, begin: Begin) -> Prospect | None:
        """Return the best move that starts in this way, or None if none of them stays in the fight.

        Flying a move is slow, so a move is flown only if its end gives it a hope of beating the best so far.
        """
        best: Prospect | None = None
        for hope, way in self._hopes(begin):
            if best and hope <= best.rank:
                if best.rank[0] and not hope[1] and not best.risk.chance:
                    break
                continue
            place, facing = self.ways.place(way.route.end), (self.plane.facing + way.route.turn) % 6
            if not self.ways.stays_on_map(way.route) or (best and self.stranded(place, facing, way.level)):
                continue
            flight = self.ways.flight(way)
            for confirm in () if flight.blocker(place, way.level) else preview.attitudes(flight):
                found = self.confirmed(flight, confirm)
                best = found if not best or found.rank > best.rank else best
        return best

    def _hopes(self, begin: Begin) -> Iterator[tuple[Rank, Way]]:
        """Yield each way with the best rank that it could have. Those that may give a shot come first."""
        armed = [(self._hope(way, shot), way) for way, shot in self._attacks.get(begin, {}).items()]
        yield from sorted(armed, key=lambda each: each[0], reverse=True)
        for way in self.ways.starting_with(begin) if begin.dive < self.plane.level else ():
            if self._keeps_station(way):
                yield self._hope(way, NO_SHOT), way

    def _hope(self, way: Way, shot: Strength) -> Rank:
        return True, shot.chance, -self.threat(self.ways.place(way.route.end), way.level)[0].chance, shot.hits

    def _keeps_station(self, way: Way) -> bool:
        if self._station is None:
            return True
        hexes, level = self._station
        return way.route.end in hexes and abs(way.level - level) <= 1

    @cached_property
    def _station(self) -> tuple[set[Offset], int] | None:
        """The hexes in which a wingman must end, as he sees them, and his leader's level."""
        plane, leader = self.plane, formation.leader_of(self.state, self.plane)
        if not leader or not plane.role or plane.role.joining:
            return None
        hexes = zone(plane.role.station, leader.hex, leader.facing)
        return {seen_from(plane.hex, plane.facing, each) for each in hexes}, leader.level

    @cached_property
    def _attacks(self) -> dict[Begin, dict[Way, Strength]]:
        """For each start, the ways that end with guns on an enemy, with the best shot that each may give."""
        found: dict[Begin, dict[Way, Strength]] = {}
        for enemy in self.enemies:
            for gun in self.ways.chart.guns:
                for way, distance in self._bearing_on(enemy, gun):
                    shot = strength(self.state, Shot(self.plane, gun, enemy, distance))
                    known = found.setdefault(way.begin, {})
                    known[way] = max(shot, known.get(way, shot))
        return found

    def _bearing_on(self, enemy: Plane, gun: Gun) -> Iterator[tuple[Way, int]]:
        """Yield each steady way that ends with an enemy in a gun's field and reach, with the range."""
        plane, ways, scenario = self.plane, self.ways, self.state.scenario
        reach, all_round = ways.chart.reach(gun), gun is Gun.ALL_ROUND
        if plane.hex.distance(enemy.hex) > ways.chart.max_speed + reach:
            return
        q, t = seen_from(plane.hex, plane.facing, enemy.hex)
        for distance in range(1, reach + 1):
            spread = (reach - distance) * scenario.inter_altitude
            levels = range(max(1, enemy.level - spread), enemy.level + spread + 1)
            routes = (
                route
                for aim in range(6)
                for dq, dt in field(aim, scenario.corner_facing or all_round, distance)
                for route in ways.routes.by_end.get((q - dq, t - dt), ())
                if all_round or (route.turn + 3 * (gun is Gun.REAR)) % 6 == aim
            )
            for way in (way for route in routes for way in ways.along(route, levels)):
                above = way.level - enemy.level
                bears = not above or (way.begin.dive if above > 0 else way.climbs)
                if bears and way.steady and self._keeps_station(way):
                    yield way, distance + abs(above)


class BlindForecast(Forecast):
    """Weighs moves without regard to anyone's guns, for a game without aids."""

    def __init__(self, state: State, plane: Plane) -> None:
        super().__init__(state, plane)
        self._threats, self._attacks = [], {}

    def strongest(self, shots: Iterable[Shot]) -> tuple[Strength, Shot | None]:
        return NO_SHOT, None

    def destinations(self, flight: Flight) -> list[Prospect]:
        """Level off at every destination, since a tilted nose would show that it gives a shot."""
        return [self.confirmed(each.flight, Confirm()) for each in preview.destinations(flight)]
