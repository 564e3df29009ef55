"""The first part of a move: height and speed, each with the best move that it allows."""

from collections.abc import Sequence
from functools import lru_cache

from games.boards import previews
from games.boards.contract import Choices, Group, Pick, Words
from games.boards.drawing.hexmap import centre, outline, pair
from games.boards.phrases import signed
from games.boards.previews import Aim, Commit, Note
from games.boards.spitfire import wording
from games.boards.spitfire.decisions import notes, sketches
from games.boards.spitfire.decisions.sketches import AIRSPACE, Airspace
from rules.core.hexes import Hex
from rules.spitfire import formation, preview, sequence, throttle
from rules.spitfire.actions import Begin, Confirm, format_action
from rules.spitfire.forecast import Forecast, Prospect

LEVEL, VERTICAL = "level", "vertical"
MOST_BUTTONS = 6
SLOPE = 12
"""The degrees by which a button's arrow dips for each level of a dive."""

_outline = lru_cache(maxsize=16)(outline)


def begin_choices(forecast: Forecast) -> Choices:
    return _Panel(forecast).choices


def _path(begin: Begin) -> Words:
    """Return the words that pick a start: its height, its speed and the depth of any vertical dive."""
    if begin.vertical:
        return VERTICAL, str(begin.speed), str(begin.dive)
    return f"dive-{begin.dive}" if begin.dive else LEVEL, str(begin.speed)


def _groups(legal: Sequence[Begin], speeds: Sequence[int]) -> list[Group]:
    dives = sorted({begin.dive for begin in legal if begin.dive and not begin.vertical}, reverse=True)
    depths = sorted({begin.dive for begin in legal if begin.vertical}, reverse=True)
    heights = [
        *[Pick(VERTICAL, "Vertical", arrow=90)] * bool(depths),
        *(Pick(f"dive-{dive}", "Dive", arrow=SLOPE * dive) for dive in dives),
        Pick(LEVEL, "Level", arrow=0),
    ]
    return [
        Group("Height", heights, "Guns fire at your own level"),
        Group("Speed", [Pick(str(speed), str(speed)) for speed in speeds], "Only climbing slows you"),
        Group("Levels to dive", [Pick(str(depth), signed(-depth)) for depth in depths]),
    ]


class _Panel:
    def __init__(self, forecast: Forecast) -> None:
        state = forecast.state
        self.state, self.plane = state, forecast.plane
        self.forecast, self.station = forecast, sketches.station_outline(state)
        self.chart = state.chart(self.plane)
        legal = [each for each in sequence.options(state) if isinstance(each, Begin)]
        self.best = {begin: self._best_after(begin) for begin in legal}
        self.speeds = sorted({begin.speed for begin in legal})
        origin = pair(centre(self.plane.hex))
        self.choices = Choices("spitfire", self.plane.id, _groups(legal, self.speeds), origin=origin)
        self._offer_row((), legal)

    def _best_after(self, begin: Begin) -> Prospect | None:
        if begin.dive < self.plane.level:
            return self.forecast.best_after(begin)
        return self.forecast.confirmed(sequence.begun(self.state, self.plane, begin), Confirm())

    def _rank(self, begin: Begin) -> tuple[object, ...]:
        """Return a start's sort key. A tie goes to the leader's level or else the deepest, then to speed."""
        best, leader = self.best[begin], formation.leader_of(self.state, self.plane)
        miss = abs(self.plane.level - begin.dive - (leader.level if leader else 0))
        return best is not None, best.rank if best else (), -miss, begin.speed

    def _usual(self, begins: Sequence[Begin]) -> Begin:
        """Return the start whose height is preselected: the nearest to its leader's level, or its own."""
        goal = (formation.leader_of(self.state, self.plane) or self.plane).level

        def key(begin: Begin) -> tuple[bool, int, bool]:
            best = self.best[begin]
            return not (best and best.rank[0]), abs(self.plane.level - begin.dive - goal), begin.vertical

        return min(begins, key=key)

    def _offer_row(self, before: Words, begins: Sequence[Begin]) -> None:
        row, by_word = len(before), dict[str, list[Begin]]()
        for begin in begins:
            by_word.setdefault(_path(begin)[row], []).append(begin)
        usual = _path(max(begins, key=self._rank) if before else self._usual(begins))[row]
        quiet = notes.is_quiet(self.best[max(group, key=self._rank)] for group in by_word.values())
        for word, group in by_word.items():
            begin, words = max(group, key=self._rank), (*before, word)
            best, gone = self.best[begin], begin.dive >= self.plane.level
            is_last = len(group) == 1
            self.choices.offer(
                before,
                word,
                self._hint(row, begin) if quiet or not row else "",
                word == usual,
                action=format_action(begin) + "; confirm" * gone if is_last else "",
                question=notes.question(best) if best and gone and is_last else "",
                badge="leaves" if gone else "" if best and best.rank[0] else self._badge(),
                odds=notes.odds(best) if best and not quiet else None,
            )
            if is_last:
                self._show(words, begin)
            else:
                self._offer_row(words, group)
        if row == 1 and len(by_word) < MOST_BUTTONS:
            self._bar_next_speed(before, max(begins, key=lambda each: each.speed))

    def _hint(self, row: int, begin: Begin) -> str:
        height = "" if begin.vertical else signed(-begin.dive, "")
        return (height, wording.true_speed(begin.speed), f"level {self.plane.level - begin.dive}")[row]

    def _badge(self) -> str:
        return "breaks up" if self.state.scenario.forces[self.plane.side].formation else "leaves"

    def _bar_next_speed(self, before: Words, fastest: Begin) -> None:
        """Show why the next speed up is barred, if another height allows it."""
        faster = Begin(fastest.speed + 1, fastest.dive, fastest.vertical)
        if faster.speed in self.speeds and (why := throttle.refusal(self.chart, self.plane, faster)):
            self.choices.bar(before, str(faster.speed), why, "engine cuts" if faster.dive else "dive first")

    def _show(self, words: Words, begin: Begin) -> None:
        choices, best = self.choices, self.best[begin]
        if best and best.ends_fight:
            choices.show(words, previews.NOTES, notes.notes(best))
            choices.show(words, previews.COMMIT, "Leave the fight")
            return
        ends: frozenset[Hex] = frozenset(preview.reach(self.forecast.ways, begin))
        choices.show(words, AIRSPACE, Airspace(_outline(ends), self.station))
        if best:
            sketches.show_move(choices, words, best.outcome, sketches.can_aim(best.outcome))
        if best and best.attack:
            ends_at, target = (pair(centre(plane.hex)) for plane in (best.attack.firer, best.attack.target))
            choices.show(words, previews.AIM, (Aim(f"0:{words[0]}", ends_at, target, True),))
        choices.show(words, previews.NOTES, self._notes(begin, best))
        if not begin.vertical:
            choices.show(words, previews.ENERGY, sketches.speed_bar(self.chart, self.plane.hits, begin.speed))
        dive = (
            f"Dive to level {self.plane.level - begin.dive}" if begin.dive else f"Fly at speed {begin.speed}"
        )
        choices.show(words, previews.COMMIT, Commit(dive, "then pick a hex"))

    def _notes(self, begin: Begin, best: Prospect | None) -> tuple[Note, ...]:
        leader = formation.leader_of(self.state, self.plane)
        if not best and leader:
            lead = f"You could not stay with {wording.name(self.state.scenario, leader.id)}."
            return (Note("Breaking formation loses the game.", "danger", lead),)
        if not best:
            return (Note("Try another speed or height.", "danger", "Every path would leave the map."),)
        said = [note for note in notes.notes(best) if note.tone]
        if begin.dive and self.plane.reversal:
            said.append(
                Note("You can turn on the spot only if you stay level.", "warn", f"No {self.plane.reversal}.")
            )
        climb = "" if begin.dive else ", and can climb on the way"
        said.append(Note(f"The gold path is only a suggestion. You pick your own next{climb}."))
        return tuple(said[: notes.MOST_NOTES])
