"""Every game's lessons in order, and how far a player has come."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse

from games.boards.contract import rule_url
from games.boards.contract.lessons import FIRST_FIGHT, Lesson
from games.boards.registry import PRESENTERS
from games.play.lobby.my_games import IS_FINISHED, games_of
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
    """The lesson's place in its course, from 1. A first fight has 0."""
    passed: bool

    @property
    def is_fight(self) -> bool:
        return self.lesson.slug == FIRST_FIGHT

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
    def first_fight(self) -> Entry | None:
        fight = PRESENTERS[self.ruleset.slug].first_fight
        return Entry(self.ruleset, fight, 0, passed=False) if fight else None

    @property
    def full_fight_url(self) -> str:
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
        for entry in filter(None, (course.first_fight, *course.entries)):
            if (course.ruleset.slug, entry.lesson.slug) == (ruleset, lesson):
                return course, entry
    raise Missing("Flight school has no such lesson.")


def first_fight_for(player: Player | None) -> Entry | None:
    """Return the first fight, if the player is a newcomer who has finished no game and passed no lesson."""
    if player and (
        games_of(player.pk).filter(IS_FINISHED).exists()
        or Pass.objects.filter(game__seats__player=player).exists()
    ):
        return None
    return next(filter(None, (course.first_fight for course in courses_of(None))), None)


def begin_lesson(player: Player, ruleset: AnyRuleset, lesson: Lesson) -> Game:
    """Start a game of a lesson, or return the player's unplayed one, so a double click makes only one.

    A first fight is a game like any other, so each request starts a new one.
    """
    untouched = Game.objects.filter(
        host=player, ruleset_slug=ruleset.slug, lesson=lesson.slug, status=Status.PLAYING, seq=0
    )
    if lesson.slug != FIRST_FIGHT and (game := untouched.first()):
        return game
    scenario, state = lesson.start()
    holders: dict[str, Holder] = {
        seat.key: player if seat.key in lesson.seats else Computer(lesson.pilot)
        for seat in ruleset.seats(scenario)
    }
    position = ruleset.dump_state(state)
    return start_game(player, ruleset, scenario, holders, position=position, listed=False, lesson=lesson.slug)
