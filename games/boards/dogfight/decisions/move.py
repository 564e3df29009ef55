"""Moving a flight: the block where it ends, its heading and pitch there, and whether it fires."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.boards import previews
from games.boards.contract import Choices, Exit, Group, Pick, Words
from games.boards.dogfight import wording
from games.boards.dogfight.decisions.forecast import Forecast, attack_odds, chance_to_hit, net_hits
from games.boards.dogfight.geometry import angle, at, centre, route
from games.boards.dogfight.table.pieces import silhouette, spot
from games.boards.drawing.hexmap import line_through
from rules.core.contract import IllegalAction
from rules.dogfight.actions import format_attitude
from rules.dogfight.board import CLIMB, COLUMNS, DIVE, LANES, LEVEL, Block, Pose, block_name
from rules.dogfight.combat import Combat
from rules.dogfight.encounters import is_worth_holding
from rules.dogfight.movement import Bar, repertoire
from rules.dogfight.scenario import ESCORTS
from rules.dogfight.stacking import Surroundings
from rules.dogfight.state import State

DESTINATIONS = "boards/dogfight/previews/destinations.html"
GHOST = "boards/dogfight/previews/ghost.html"
ATTITUDE_LABELS = ("Climb", "Level", "Dive", "Reverse", "Reverse and dive")
GUNS = Group("Guns", [Pick("", "Fire"), Pick("hold", "Hold fire")])
FUTILE = "No roll can hit, and a 6 would send the flight home. Hold your fire instead."
FORFEIT = Exit("forfeit", "Turn the bombers round", "The escorts lose, whatever the score. Go ahead?")


class Destination(NamedTuple):
    word: str
    at: str
    mark: str
    attacks: bool


class Ghost(NamedTuple):
    silhouette: str
    route: str
    at: str
    look: str
    angle: int
    heading: int
    attacks: bool
    arrows: tuple[tuple[str, str, bool], ...]
    """The arrow for each heading and pitch: its pick's word, its SVG transform, and whether it is chosen."""


def move_choices(found: Choices, state: State) -> None:
    _Offers(found, state).add()


def _attitude(pose: Pose) -> str:
    return format_attitude(pose.heading, pose.pitch)


class _Offers:
    def __init__(self, found: Choices, state: State) -> None:
        self.found, self.state, self.around = found, state, Surroundings.of(state)
        self.start, self.unit = self.around.start, state.scenario.units[state.active]
        ahead = self.start.heading
        self.attitudes = [(ahead, CLIMB), (ahead, LEVEL), (ahead, DIVE), (-ahead, LEVEL), (-ahead, DIVE)]

    def add(self) -> None:
        found, name = self.found, self.unit.name
        plans: dict[Block, list[Forecast]] = defaultdict(list)
        for end in self.around.moves():
            plans[end.block].append(Forecast(self.state, self.around, end))
        best = {block: min(each, key=self._fuss) for block, each in plans.items()}
        plainest = min(best.values(), key=self._fuss)
        destinations = tuple(
            Destination(block_name(block), at(block), _mark(plan), plan.combat is not None)
            for block, plan in best.items()
        )
        within_reach = self._within_reach()
        for block, end in within_reach.items():
            word = block_name(block)
            found.show((word,), DESTINATIONS, destinations)
            found.show((word,), previews.COMMIT, f"Fly {name}")
            if block in plans:
                found.offer((), word, _mark(best[block]), best[block] is plainest)
                self._add_attitudes((word,), plans[block], best[block])
            else:
                self._bar((), word, end)
        attitudes = [
            Pick(format_attitude(*each), f"{wording.ARROWS[each]} {label}")
            for each, label in zip(self.attitudes, ATTITUDE_LABELS, strict=True)
        ]
        blocks = [Pick(block_name(block), wording.place(block)) for block in within_reach]
        found.groups += [
            Group("Block", blocks, "(or click one)"),
            Group("Heading and pitch", attitudes),
            GUNS,
        ]
        question = f"{name} leaves the fight for good, at no cost in points. Go ahead?"
        found.exits += [Exit("break", "Break off", question), *[FORFEIT] * (self.unit.side == ESCORTS)]

    def _within_reach(self) -> dict[Block, Pose]:
        """Map each block that the flight could reach in an empty sky to a pose there, nearest first."""
        ways = repertoire(self.start, self.around.handling).by_block
        ends = (ways[key][0].end_from(self.start) for key in sorted(ways, key=lambda k: (k[0], -k[1], k[2])))
        return {end.block: end for end in ends if 0 <= end.x < COLUMNS}

    def _fuss(self, plan: Forecast) -> tuple[int, ...]:
        """Return a move's rank. The lowest is preselected: the best attack, or else straight and level."""
        start, end = self.start, plan.end
        blocks = abs(end.x - start.x)
        return (
            -net_hits(plan.combat) if plan.combat else 0,
            plan.is_dead_end,
            end.heading != start.heading,
            end.pitch != LEVEL,
            abs(end.y - start.y) + abs(end.lane - start.lane),
            blocks if self.unit.side == ESCORTS else -blocks,
        )

    def _bar(self, before: Words, word: str, end: Pose) -> None:
        bar = self.around.way_to(end)
        assert isinstance(bar, Bar)
        self.found.bar(before, word, IllegalAction(*bar))

    def _add_attitudes(self, before: Words, plans: Sequence[Forecast], best: Forecast) -> None:
        found, state, by_end = self.found, self.state, {plan.end: plan for plan in plans}
        for end in (Pose(*best.end.block, *attitude) for attitude in self.attitudes):
            plan, word = by_end.get(end), _attitude(end)
            if plan is None:
                self._bar(before, word, end)
                continue
            words, combat = (*before, word), plan.combat
            doomed = plan.is_dead_end and not combat and not best.is_dead_end
            question = f"{self.unit.name} would have no move next turn, and leave. Go ahead?"
            found.offer(before, word, _mark(plan), plan is best, question=question if doomed else "")
            found.show(words, GHOST, self._ghost(plan, plans))
            if notes := tuple(plan.notes()):
                found.show(words, previews.NOTES, notes)
            if combat and is_worth_holding(state, combat):
                self._add_guns(words, combat)
            elif combat:
                found.show(words, previews.ATTACK, attack_odds(state, combat))

    def _add_guns(self, before: Words, combat: Combat) -> None:
        found, futile = self.found, not _can_hit(combat)
        for pick, result in zip(GUNS.picks, (combat, combat.holding_fire()), strict=True):
            odds, fires = attack_odds(self.state, result), result is combat
            if futile and fires:
                odds = odds._replace(caveat=FUTILE)
            found.offer(before, pick.word, "cannot hit" if futile and fires else "", futile and not fires)
            found.show((*before, pick.word), previews.ATTACK, odds)

    def _ghost(self, plan: Forecast, plans: Sequence[Forecast]) -> Ghost:
        state, end = self.state, plan.end
        way = self.around.way_to(end)
        assert not isinstance(way, Bar)
        arrows = tuple((_attitude(each.end), _arrow(each.end), each is plan) for each in plans)
        return Ghost(
            silhouette(state.scenario, state.active),
            line_through([spot(state, state.active), *map(centre, route(self.start, way.rows, end)[1:])]),
            at(end.block),
            LANES[end.lane],
            angle(end),
            end.heading,
            plan.combat is not None,
            arrows if len(arrows) > 1 else (),
        )


def _arrow(pose: Pose) -> str:
    return f"scale({pose.heading} 1)translate(56 {-27 * pose.pitch})rotate({-40 * pose.pitch})"


def _can_hit(combat: Combat) -> bool:
    return combat.fire is not None and combat.fire.can_hit


def _mark(plan: Forecast) -> str:
    if plan.combat:
        return f"◎ {chance_to_hit(plan.combat)}" if _can_hit(plan.combat) else "no shot"
    return "⚠\ufe0e" if plan.is_dead_end else ""
