"""Moving a flight: the lane and the box where it ends, its heading and pitch there, and whether it fires."""

from collections import defaultdict
from collections.abc import Iterable

from games.boards import previews
from games.boards.contract import Choices, Exit, Group, Odds, Pick, Words
from games.boards.dogfight import wording
from games.boards.dogfight.decisions.forecast import Forecast, rolls_hint
from games.boards.dogfight.geometry import STAND_OFF, angle, at, centre, route
from games.boards.dogfight.table.pieces import silhouette, spot
from games.boards.drawing.aircraft import address
from games.boards.drawing.hexmap import curve_through, pair, shifted
from games.boards.previews import Area, Commit, Ghost, Note
from rules.core.contract import IllegalAction
from rules.dogfight import stacking
from rules.dogfight.actions import Move, format_action, format_attitude
from rules.dogfight.board import BACK, CLIMB, COLUMNS, DIVE, LANES, LEVEL, Block, Pose, block_name
from rules.dogfight.chances import outlooks
from rules.dogfight.encounters import is_worth_holding
from rules.dogfight.movement import Bar, repertoire
from rules.dogfight.scenario import ESCORTS
from rules.dogfight.state import State

TARGETS = "boards/dogfight/previews/targets.html"
"""Writes the odds of blocks over the enemies that lie in them. Its view is a tuple of `Area`."""
LANE = Group(
    "Lane",
    [Pick(word, wording.LANES[lane].capitalize()) for lane, word in LANES.items()],
    "Far is the top band of each box",
    on_map=True,
)
GUNS = Group("Guns", [Pick("", "Fire"), Pick("hold", "Hold fire")], "One die serves both sides")
ATTITUDES = {
    "Climb": (1, CLIMB),
    "Level": (1, LEVEL),
    "Dive": (1, DIVE),
    "Reverse": (-1, LEVEL),
    "Reverse down": (-1, DIVE),
}
"""Each button's heading, where 1 is the heading at the start of the move, and its pitch."""
ARROW_SLOPE = 30
TURNING_ROOM = 60
"""How far the path of a flight that reverses runs on past the middle of its block, in map units."""
BARS = {
    stacking.ON_A_FRIEND: "friend there",
    stacking.ON_OWN_BOMBERS: "your bombers",
    stacking.TOO_FAR_BACK: "too far back",
    stacking.CROWDED: "no room",
    stacking.BLIND_TURN: "in cloud",
    stacking.BLIND_ATTACK: "in cloud",
    stacking.PINNED: "pinned",
}
BARS_BY_RULE = {
    "heavy-fighters": "too heavy",
    "slow-fighters": "too slow",
    "low-altitude": "too low",
    "weaving": "dropping",
}
PINNED = Note("You can attack only by reversing.", "warn", "You are pinned.")
QUIET = Note("Nobody can reach you there. To attack, end a move in an enemy’s block.", aid=True)
FORFEIT = Exit("forfeit", "Turn the bombers round", "The escorts lose, whatever the score. Go ahead?")


def move_choices(found: Choices, state: State) -> None:
    _Offers(found, state).add()


def _odds(plan: Forecast, row: Iterable[Forecast]) -> Odds | None:
    """Return a move's odds, or None if every move in its row of buttons has neither a shot nor a risk."""
    return Odds.of(plan.shot, plan.risk) if any(each.shot or each.risk for each in row) else None


class _Offers:
    def __init__(self, found: Choices, state: State) -> None:
        self.found, self.state, self.around = found, state, stacking.Surroundings.of(state)
        self.start, self.unit = self.around.start, state.scenario.units[state.active]
        self.plans = {end: Forecast(state, end, outlook) for end, outlook in outlooks(state).items()}
        self.best: dict[Block, Forecast] = {}
        """The best way to end in each block that the flight may end in."""
        for plan in sorted(self.plans.values(), key=self._merit):
            self.best.setdefault(plan.end.block, plan)
        self.attitudes = {label: (way * self.start.heading, p) for label, (way, p) in ATTITUDES.items()}
        self.spot = spot(state, state.active)
        self.art = address(silhouette(state.scenario, state.active), "profile")
        self.areas = {block: self._area(plan) for block, plan in self.best.items()}

    def add(self) -> None:
        found, within_reach = self.found, self._within_reach()
        by_lane: dict[int, list[Pose]] = defaultdict(list)
        for end in within_reach:
            by_lane[end.lane].append(end)
        for lane, ends in by_lane.items():
            found.show((LANES[lane],), previews.AREAS, tuple(self.areas.values()))
            self._add_lane(lane, ends)
        boxes = {self._box(end): Pick(self._box(end), self._distance(end)) for end in within_reach}
        attitudes = [
            Pick(
                format_attitude(heading, pitch),
                label,
                arrow=(90 - heading * (90 + ARROW_SLOPE * pitch)),
                plain=label == "Level",
            )
            for label, (heading, pitch) in self.attitudes.items()
        ]
        found.groups += [
            LANE,
            Group("Distance", list(boxes.values()), "Shot: you hit them. Risk: they hit you.", on_map=True),
            Group("Finish", attitudes, "Your nose’s angle sets your next speed"),
            GUNS,
        ]
        question = f"{self.unit.name} leaves the fight for good, at no cost in points. Go ahead?"
        found.exits += [Exit("break", "Break off", question), *[FORFEIT] * (self.unit.side == ESCORTS)]

    def _within_reach(self) -> list[Pose]:
        """List a pose in each block that the flight could reach in an empty sky, nearest first."""
        ways = repertoire(self.start, self.around.handling).by_block
        ends = (ways[key][0].end_from(self.start) for key in sorted(ways, key=lambda k: (k[0], -k[1], k[2])))
        return [end for end in ends if 0 <= end.x < COLUMNS]

    def _merit(self, plan: Forecast) -> tuple[float, ...]:
        """Rank a move, lowest first: by its shot, then by its risk, and then by how plain it is."""
        end = plan.end
        return -plan.shot, plan.is_dead_end, plan.risk, end.heading != self.start.heading, end.pitch != LEVEL

    def _fuss(self, plan: Forecast) -> tuple[int, ...]:
        """Rank a block for preselection, lowest first. To start a fight is left to the player."""
        start, end = self.start, plan.end
        blocks = abs(end.x - start.x)
        return (
            plan.is_dead_end,
            bool(plan.outlook.attack or plan.outlook.overrun),
            abs(end.y - start.y) + abs(end.lane - start.lane),
            blocks if self.unit.side == ESCORTS else -blocks,
        )

    def _plainest(self, plans: Iterable[Forecast]) -> Forecast:
        return min(plans, key=self._fuss)

    def _box(self, end: Pose) -> str:
        return f"{abs(end.x - self.start.x)}{end.y - self.start.y:+}"

    def _distance(self, end: Pose) -> str:
        return ", ".join(filter(None, (f"{abs(end.x - self.start.x)} ahead", self._rise(end))))

    def _rise(self, end: Pose) -> str:
        rise = end.y - self.start.y
        return f"{abs(rise)}\N{NO-BREAK SPACE}{'up' if rise > 0 else 'down'}" * bool(rise)

    def _area(self, plan: Forecast) -> Area:
        end, odds = plan.end, _odds(plan, self.best.values())
        name = ", ".join(filter(None, (self._rise(end), wording.lane(end))))
        pick, look = (
            f"0:{LANES[end.lane]}|1:{self._box(end)}",
            "df-held" if plan.outlook.attack else "df-block",
        )
        return Area(pick, at(end.block), name, odds, block_name(end.block), look)

    def _targets(self, picked: Block) -> tuple[Area, ...]:
        """Return the blocks that hold an enemy, apart from the picked one, whose odds the page gives."""
        return tuple(
            area for block, area in self.areas.items() if block != picked and block in self.around.enemies
        )

    def _add_lane(self, lane: int, ends: list[Pose]) -> None:
        found, word = self.found, LANES[lane]
        plans = [self.best[end.block] for end in ends if end.block in self.best]
        if not plans:
            self._bar((), word, ends[0])
            return
        usual = self._plainest(self.best.values()).end.lane == lane
        found.offer((), word, preferred=usual, odds=_odds(min(plans, key=self._merit), self.best.values()))
        for end in ends:
            if best := self.best.get(end.block):
                plainest, name = best is self._plainest(plans), block_name(end.block)
                found.offer((word,), self._box(end), "", plainest, notation=name, odds=_odds(best, plans))
                found.show((word, self._box(end)), TARGETS, self._targets(end.block))
                self._add_attitudes((word, self._box(end)), best)
            else:
                self._bar((word,), self._box(end), end)

    def _bar(self, before: Words, word: str, end: Pose) -> None:
        bar = self.around.way_to(end)
        assert isinstance(bar, Bar)
        hint = BARS.get(bar) or BARS_BY_RULE.get(bar.rule, "")
        if not hint and end.heading != self.start.heading:
            hint = "needs new lane" if self.start.pitch == LEVEL else "start level"
        self.found.bar(before, word, IllegalAction(*bar), hint or "not from there")

    def _add_attitudes(self, before: Words, best: Forecast) -> None:
        for heading, pitch in self.attitudes.values():
            end, word = Pose(*best.end.block, heading, pitch), format_attitude(heading, pitch)
            if plan := self.plans.get(end):
                self._add_attitude(before, word, plan, best)
            else:
                self._bar(before, word, end)

    def _add_attitude(self, before: Words, word: str, plan: Forecast, best: Forecast) -> None:
        found, words, attack = self.found, (*before, word), plan.outlook.attack
        action, has_choice = format_action(Move(plan.end)), attack and is_worth_holding(self.state, attack)
        doomed = plan.is_dead_end and not plan.shot and not all(p.is_dead_end for p in self.plans.values())
        found.offer(
            before,
            word,
            wording.speed(plan.end.pitch, self.unit.traits),
            plan is best,
            action="" if has_choice else action,
            question=f"{self.unit.name} would have no move next turn, and leave. Go ahead?" * doomed,
            badge="last move" * plan.is_dead_end,
            notation=action,
            odds=_odds(plan, (each for each in self.plans.values() if each.end.block == plan.end.block)),
        )
        found.show(words, previews.GHOST, self._ghost(plan))
        if has_choice:
            self._add_guns(words, plan)
        else:
            self._explain(words, plan, fires=True)

    def _add_guns(self, before: Words, plan: Forecast) -> None:
        assert plan.outlook.attack is not None
        volley = plan.outlook.attack.fire
        for pick, fires in zip(GUNS.picks, (True, False), strict=True):
            outlook = plan.outlook if fires else plan.outlook.holding_fire()
            self.found.offer(
                before,
                pick.word,
                rolls_hint(volley if fires else None),
                fires == (plan.shot > 0),
                action=format_action(Move(plan.end, hold_fire=not fires)),
                notation=wording.itemised(volley) if volley and fires else "",
                odds=Odds.of(outlook.shot, outlook.risk),
            )
            self._explain((*before, pick.word), plan, fires=fires)

    def _explain(self, words: Words, plan: Forecast, *, fires: bool) -> None:
        notes, attacks = plan.notes(fires=fires), plan.outlook.attack is not None
        if self.around.pinned and not attacks:
            notes = (PINNED, *notes)
        self.found.show(words, previews.NOTES, notes or (QUIET,))
        commit = Commit("Fly and fire", "one die") if attacks and fires else Commit(f"Fly {self.unit.name}")
        self.found.show(words, previews.COMMIT, commit)

    def _ghost(self, plan: Forecast) -> Ghost:
        end, way = plan.end, self.around.way_to(plan.end)
        assert not isinstance(way, Bar)
        *via, last = map(centre, route(self.start, way.rows, end)[1:])
        if plan.outlook.attack:
            last = shifted(last, (-STAND_OFF * end.heading, 0))
        if end.heading != self.start.heading:
            furthest = last[0] + TURNING_ROOM * self.start.heading
            via = [(furthest, self.spot[1]), (furthest, last[1])]
        path = curve_through([self.spot, *via, last])
        return Ghost(path, pair(last), str(angle(end)), self.art, mirrored=end.heading == BACK)
