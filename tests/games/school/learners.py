"""Lessons taken without the site, by a learner who is a function from an attempt to an action.

marks = take("jet-duel", "guns", scripted("level LRL", "coast"), seed=3)
assert not marks.verdict.passed
"""

from random import Random

import pytest

from games.boards.contract import Moment
from games.boards.contract.lessons import FIRST_FIGHT
from games.boards.registry import PRESENTERS
from games.play.actions.moves import JOINER
from games.school.marks import mark
from rules.core.data import dump
from rules.core.dice import SeededDice
from rules.core.records import START, Row
from rules.pilots import pilot_named
from rules.registry import RULESETS

LESSONS = {(slug, each.slug): each for slug, presenter in PRESENTERS.items() for each in presenter.lessons}
FIGHTS = {(slug, FIRST_FIGHT): each.first_fight for slug, each in PRESENTERS.items() if each.first_fight}
every_lesson = pytest.mark.parametrize(("game", "slug"), LESSONS)

LONGEST = 400
"""Actions, the computer's included. A lesson that goes on longer has forgotten to give a verdict."""


def obedient(ruleset, lesson, attempt, random):
    return lesson.advise(attempt).action


def careless(ruleset, lesson, attempt, random):
    """Is advised, in whatever mess it has made, and takes no notice."""
    assert lesson.advise(attempt).text
    return random.choice(ruleset.options(attempt.state))


def button_pusher():
    """Commits whatever the panel has preselected, which is found as static/js/decision.js finds it."""
    queue = []

    def learner(ruleset, lesson, attempt, random):
        if not queue:
            choices, words, offer = PRESENTERS[ruleset.slug].choices(attempt.state), [], {}
            while len(words) < len(choices.groups) and (offers := choices.tree.get("/".join(words))):
                legal = [word for word in offers if "why" not in offers[word]] or list(offers)
                words.append(next((word for word in legal if offers[word].get("preferred")), legal[0]))
                offer = offers[words[-1]]
            move = choices.forced_exit.action if choices.forced_exit else offer.get("action")
            queue.extend((move or " ".join(words)).split(JOINER))
        return ruleset.parse_action(queue.pop(0).strip())

    return learner


def scripted(*actions):
    """Plays these actions, in notation, and then follows the advice."""

    def learner(ruleset, lesson, attempt, random):
        done = len(attempt.plays)
        return ruleset.parse_action(actions[done]) if done < len(actions) else lesson.advise(attempt).action

    return learner


def take(game, slug, learner, seed):
    """The marks at the verdict."""
    ruleset, lesson = RULESETS[game], (LESSONS | FIGHTS)[game, slug]
    dice, random = SeededDice(seed), Random(f"pilots {seed}")
    scenario, state = lesson.start()
    others = {seat.key: lesson.pilot for seat in ruleset.seats(scenario) if seat.key not in lesson.seats}
    scenario = ruleset.seated(scenario, others)
    moments = [Moment(ruleset, scenario, Row(seq=0, action=START, state=ruleset.dump_state(state)))]
    for seq in range(1, LONGEST):
        state = moments[-1].state
        decision = ruleset.decision(state)
        if decision is None or decision.seat in lesson.seats or seq % 8 == 0:
            marks = mark(lesson, moments, finished=decision is None)
            if marks.verdict:
                return marks
        if decision.seat in lesson.seats:
            action = learner(ruleset, lesson, marks.attempt, random)
        else:
            action = pilot_named(ruleset, lesson.pilot)(ruleset, state, random).action
        step = ruleset.apply(state, action, dice)
        played = {"seat": decision.seat, "action": ruleset.format_action(action)}
        row = Row(seq=seq, **played, events=tuple(dump(step.events)), state=ruleset.dump_state(step.state))
        moments.append(Moment(ruleset, scenario, row))
    raise AssertionError(f"{slug} gave no verdict in {LONGEST} actions with seed {seed}")
