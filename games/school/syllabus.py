"""Every game's lessons in order, and how far a player has come."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse

from games.boards.contract import rule_url
from games.boards.contract.lessons import Lesson
from games.boards.registry import PRESENTERS
from games.play.lobby.new_games import Computer, Holder, start_game
from games.play.models import Game, Status
from games.play.refusals import Missing
from games.players.models import Player
from games.school.models import Pass
from rules.core.contract import AnyRuleset
from rules.registry import RULESETS


@dataclass(frozen=True)
class Entry:
    ruleset: AnyRuleset
    lesson: Lesson
    number: int
    passed: bool

    @property
    def url(self) -> str:
        return reverse("school:begin", args=[self.ruleset.slug, self.lesson.slug])

    @property
    def rule_url(self) -> str:
        return rule_url(self.ruleset.slug, self.lesson.rule)


@dataclass(frozen=True)
class Course:
    ruleset: AnyRuleset
    entries: Sequence[Entry]

    @property
    def passes(self) -> int:
        return sum(entry.passed for entry in self.entries)

    @property
    def first_fight(self) -> str:
        return reverse("play:new", args=[self.ruleset.slug, PRESENTERS[self.ruleset.slug].quick_scenario])

    def next_after(self, number: int = 0) -> Entry | None:
        """Return the first unpassed lesson after the one with this number, wrapping round to the start."""
        others = (*self.entries[number:], *self.entries[: max(0, number - 1)])
        return next((entry for entry in others if not entry.passed), None)


def courses_of(player: Player | None) -> list[Course]:
    passes = Pass.objects.filter(game__seats__player=player) if player else Pass.objects.none()
    passed = set(passes.values_list("game__ruleset_slug", "game__lesson").distinct())
    return [
        Course(
            RULESETS[slug],
            [
                Entry(RULESETS[slug], lesson, number, (slug, lesson.slug) in passed)
                for number, lesson in enumerate(presenter.lessons, 1)
            ],
        )
        for slug, presenter in PRESENTERS.items()
        if presenter.lessons
    ]


def find_lesson(player: Player | None, ruleset: str, lesson: str) -> tuple[Course, Entry]:
    for course in courses_of(player):
        for entry in course.entries:
            if (course.ruleset.slug, entry.lesson.slug) == (ruleset, lesson):
                return course, entry
    raise Missing("Flight school has no such lesson.")


def begin_lesson(player: Player, ruleset: AnyRuleset, lesson: Lesson) -> Game:
    """Start a game of a lesson, or return the player's unplayed one, so a double click makes only one."""
    untouched = Game.objects.filter(
        host=player, ruleset_slug=ruleset.slug, lesson=lesson.slug, status=Status.PLAYING, seq=0
    )
    if game := untouched.first():
        return game
    scenario, state = lesson.start()
    holders: dict[str, Holder] = {
        seat.key: player if seat.key in lesson.seats else Computer(lesson.pilot)
        for seat in ruleset.seats(scenario)
    }
    position = ruleset.dump_state(state)
    return start_game(player, ruleset, scenario, holders, position=position, listed=False, lesson=lesson.slug)
