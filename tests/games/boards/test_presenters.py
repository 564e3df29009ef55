"""What every presenter must do. A game joins these tests by joining `games.boards.registry`."""

import json
import re
from random import Random

import pytest
from django.template.loader import render_to_string
from msgspec import to_builtins

from games.boards.contract import Moment
from games.boards.drawing.aircraft.airframe import families
from games.boards.registry import PRESENTERS
from games.boards.rendering import draw_frame, draw_thumbnail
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


@pytest.mark.slow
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
            assert set(slots) <= {"under", "over", "profile", "notes", "energy", "tags", "commit"}


def test_every_die_of_a_game_is_in_its_log(playout):
    presenter = PRESENTERS[playout.ruleset.slug]
    for moment in moments_of(playout)[1:]:
        logged = [die for line in presenter.log(moment) for die in line.dice]
        assert sorted(logged) == sorted(face for _, face in moment.row.dice), moment.row


def test_frames_tag_only_their_own_pieces_and_animations_are_plain_data(playout):
    presenter, moments = PRESENTERS[playout.ruleset.slug], moments_of(playout)
    assert json.dumps(to_builtins([presenter.animation(moment) for moment in moments]), allow_nan=False)
    for seq in {0, len(moments) // 2, len(moments) - 1}:
        frame = presenter.frame(moments[max(0, seq - presenter.memory(playout.scenario)) : seq + 1])
        parts = list(draw_frame(presenter, frame).values())
        pieces = re.findall(r'id="piece-([\w-]+)"', parts[0])
        assert len(set(pieces)) == len(pieces)
        assert set(re.findall(r'data-piece="([^"]*)"', "".join(parts))) <= set(pieces)
        assert " style=" not in "".join(parts)


def test_every_piece_has_a_silhouette_and_its_angles_are_in_range(playout):
    presenter = PRESENTERS[playout.ruleset.slug]
    for moment in moments_of(playout)[::5]:
        for piece in presenter.frame([moment]).pieces:
            assert piece.family in families()
            assert 0 <= piece.heading < 360
            assert max(abs(piece.pitch), abs(piece.bank)) <= 90
            assert piece.place.up > 0


def test_a_thumbnail_draws_each_of_its_pieces(playout):
    presenter = PRESENTERS[playout.ruleset.slug]
    for state in playout.states[0], playout.states[-1]:
        drawn = draw_thumbnail(presenter, state).count('<use class="s')
        assert drawn == len(presenter.thumbnail(state).pieces) > 0


def test_every_overlay_has_a_switch(playout):
    presenter = PRESENTERS[playout.ruleset.slug]
    assert set(presenter.overlays(playout.states[0], "")) == set(presenter.overlay_switches)
