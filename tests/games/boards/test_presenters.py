"""What every presenter must do. A game joins these tests by joining `games.boards.registry`."""

import json
import re
from random import Random

import pytest
from django.template.loader import render_to_string

from games.boards.contract import Moment
from games.boards.registry import PRESENTERS
from games.play.live.updates import fragment
from rules.core.contract import IllegalAction
from rules.core.dice import SeededDice
from tests.rules.playouts import SEATINGS, playout_of

SAMPLED = 4


@pytest.fixture(params=[s for s in SEATINGS if s.ruleset in PRESENTERS and s.label == "rookie"], ids=str)
def playout(request):
    return playout_of(request.param)


def moments_of(playout):
    return [Moment(playout.ruleset, playout.scenario, row) for row in playout.record().rows]


def some_decisions(playout):
    """The first of each kind, and a few more."""
    states = playout.states[:-1]
    by_kind = {playout.ruleset.decision(state).kind: state for state in reversed(states)}
    return [*by_kind.values(), *Random(playout.name).sample(states, min(SAMPLED, len(states)))]


def leaves(tree, before=()):
    """Each complete action of a decision's tree, and its last offer."""
    for word, offer in tree["/".join(before)].items():
        words = (*before, word)
        if "/".join(words) in tree and "why" not in offer:
            yield from leaves(tree, words)
        else:
            yield offer.get("action") or " ".join(filter(None, words)), offer


def outcome(ruleset, state, text):
    for part in text.split(";"):
        state = ruleset.apply(state, ruleset.parse_action(part.strip()), SeededDice(0)).state
    return state


def test_whatever_the_panel_offers_is_legal(playout):
    ruleset, presenter = playout.ruleset, PRESENTERS[playout.ruleset.slug]
    for state in some_decisions(playout):
        choices = presenter.choices(state)
        offered = [text for text, offer in leaves(choices.tree) if "why" not in offer]
        offered = Random(0).sample(offered, min(40, len(offered))) + [each.action for each in choices.exits]
        assert offered
        for text in offered:
            try:
                outcome(ruleset, state, text)
            except IllegalAction as refusal:
                pytest.fail(f"{text!r} is offered, but: {refusal}")


def test_every_preview_draws_into_a_slot(playout):
    presenter = PRESENTERS[playout.ruleset.slug]
    for state in some_decisions(playout)[:3]:
        for template, view, _ in presenter.choices(state).previews[::7]:
            slots = re.findall(r'data-into="(\w+)"', render_to_string(template, {"view": view}))
            assert set(slots) <= {"under", "over", "profile", "notes", "commit"}


def test_every_die_of_a_game_is_in_its_log(playout):
    presenter = PRESENTERS[playout.ruleset.slug]
    for moment in moments_of(playout)[1:]:
        logged = [die for line in presenter.log(moment) for die in line.dice]
        assert sorted(logged) == sorted(face for _, face in moment.row.dice), moment.row


def test_frames_tag_only_their_own_pieces_and_animations_are_plain_data(playout):
    presenter, moments = PRESENTERS[playout.ruleset.slug], moments_of(playout)
    assert json.dumps([presenter.animation(moment) for moment in moments], allow_nan=False)
    for seq in {0, len(moments) // 2, len(moments) - 1}:
        context = presenter.frame(moments[max(0, seq - presenter.memory(playout.scenario)) : seq + 1])
        parts = [
            fragment(f"{presenter.folder}/{part}.html", context) for part in ("pieces", "tags", "profile")
        ]
        pieces = re.findall(r'id="piece-([\w-]+)"', parts[0])
        assert len(set(pieces)) == len(pieces)
        assert set(re.findall(r'data-piece="([^"]*)"', "".join(parts))) <= set(pieces)
        assert " style=" not in "".join(parts)
