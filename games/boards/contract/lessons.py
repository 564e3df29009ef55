"""What flight school asks of a game.

A lesson is a real game from a set position, on the ordinary table, with a coach beside it. A game adds one
by listing a `Lesson` in its presenter's `lessons`. It needs no template, route or script of its own.

Every listed lesson is put through tests/games/school/test_every_lesson.py and tests/browser/test_school.py.
They follow its advice, which must pass on any dice, and play at random, which must always reach a verdict.
They also commit only what is preselected, which must fail. So judge the decision and not the die, or set a
position in which any dice will do.

A presenter's `first_fight` is a `Lesson` too. It is a whole game, so its advice need not always win.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rules.core.contract import ActionT, Event, StateT

FIRST_FIGHT = "first-fight"
"""The slug of a presenter's `first_fight`."""


@dataclass(frozen=True)
class Play(Generic[StateT, ActionT]):
    """One of the learner's actions, with its events. `after` is the state at the game's next decision."""

    before: StateT
    action: ActionT
    after: StateT
    events: Sequence[Event]


@dataclass(frozen=True)
class Attempt(Generic[StateT, ActionT]):
    """The learner's attempt at a lesson so far. Actions that were taken back are left out."""

    state: StateT
    plays: Sequence[Play[StateT, ActionT]] = ()
    """The learner's own actions, in order."""
    events: Sequence[Event] = ()
    """The events of everyone's actions, in order."""


@dataclass(frozen=True)
class Advice(Generic[ActionT]):
    text: str
    """What to do now and why, in two or three short sentences: a phone has room for 200 letters."""
    action: ActionT
    """A legal action that follows the advice. "Show me" makes the panel's picks that play it."""
    then: tuple[ActionT, ...] = ()
    """The actions that follow `action`, if the panel commits the move as several actions."""
    plan: ActionT | None = None
    """The action to set in advance, in each of the move's menus that offers it. Others keep their default."""


@dataclass(frozen=True)
class Verdict:
    passed: bool
    why: str
    """What the learner did well, or what went wrong and what to try instead."""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    slug: str
    """A name of at most 40 letters, unique in its game. Progress is stored under it, so it never changes."""
    title: str
    summary: str
    """A sentence for the list of lessons, which says what this one teaches."""
    goal: str
    """What `judge` checks, in a sentence. It stays in view throughout."""
    rule: str
    """The slug of the section of the rules reference that says more."""
    start: Callable[[], tuple[Any, Any]]
    """Returns the scenario, whose title heads the table, and a state in which the learner is to decide."""
    seats: tuple[str, ...]
    """The keys of the learner's seats."""
    pilot: str = "rookie"
    """The computer pilot that takes every other seat."""
    advise: Callable[[Attempt[Any, Any]], Advice[Any]]
    """Returns the next advice. It is called only while the learner is to decide and there is no verdict."""
    judge: Callable[[Attempt[Any, Any]], Verdict | None]
    """Returns the verdict, or None if there is none yet.

    It is called after every action, and its first verdict stands. A game that ends without one is a failure.
    Fail an attempt as soon as it is hopeless: the coach then offers to take the mistake back, if it can.
    """
