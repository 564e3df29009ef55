"""What every game's rules page must do. A game joins these tests by having a presenter."""

import re
from random import Random

import pytest
from django.utils.html import escape

from games.boards.contract import Moment
from games.boards.contract.reference import modifier_table
from games.boards.registry import PRESENTERS
from games.reference.views import chapters_of
from rules.core.contract import IllegalAction
from rules.core.dice import SeededDice
from rules.registry import RULESETS
from tests.rules.playouts import EXPLORER, SEATINGS, playout_of

pytestmark = pytest.mark.django_db

every_game = pytest.mark.parametrize("ruleset", PRESENTERS)


def anchors(client, ruleset):
    return re.findall(r' id="([^"]+)"', client.get(f"/rules/{ruleset}").text)


def playouts(ruleset):
    """The explorer's games, alone and among the rulebook's pilots, since it tries every kind of action."""
    own = RULESETS[ruleset].own_pilots()
    return [
        playout_of(seating)
        for seating in SEATINGS
        if seating.ruleset == ruleset and set(seating.flying) <= {EXPLORER, *own}
    ]


def rules_in_the_log(playout):
    presenter = PRESENTERS[playout.ruleset.slug]
    moments = (Moment(playout.ruleset, playout.scenario, row) for row in playout.record().rows)
    return {line.rule for moment in moments for line in presenter.log(moment) if line.rule}


def rules_in_refusals(playout):
    """From trying, at some positions and the last, actions that were options at others."""
    ruleset, random, rules = playout.ruleset, Random(playout.name), set()
    states = random.choices(playout.states[:-1], k=20)
    actions = [action for state in states for action in random.choices(ruleset.options(state), k=4)]
    actions += [played.choice.action for played in random.choices(playout.game[1:], k=20)]
    for state in (*states, playout.states[-1]):
        for action in actions:
            try:
                ruleset.apply(state, action, SeededDice(0))
            except IllegalAction as refusal:
                rules.add(refusal.rule)
    return rules


@pytest.mark.sqlite
@every_game
@pytest.mark.parametrize("rules_in", [rules_in_the_log, rules_in_refusals])
@pytest.mark.slow
def test_every_rule_that_is_named_in_play_has_its_anchor(client, ruleset, rules_in):
    named = set().union(*map(rules_in, playouts(ruleset)))
    assert named
    assert named - set(anchors(client, ruleset)) == set()


@every_game
def test_the_rules_that_the_site_itself_links_to_have_their_anchors(client, ruleset):
    assert {"setup", "undo", "notation"} <= set(anchors(client, ruleset))


@every_game
def test_each_link_within_the_page_leads_to_one_place(client, ruleset):
    ids = anchors(client, ruleset)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#([^"]+)"', client.get(f"/rules/{ruleset}").text)) <= set(ids)


@every_game
def test_no_chapter_asks_for_a_figure_that_is_missing(settings, ruleset):
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"OPTIONS": engine["OPTIONS"] | {"string_if_invalid": "MISSING %s"}}]
    for slug, _, text in chapters_of.__wrapped__(ruleset):
        assert re.findall(r"MISSING \S+", text) == [], slug


@every_game
def test_the_page_credits_the_designer_and_leads_to_every_other_game(client, ruleset):
    page = client.get(f"/rules/{ruleset}").text
    assert f"A game by {escape(PRESENTERS[ruleset].reference.designer)}." in page
    assert all(f'href="/rules/{other}"' in page for other in PRESENTERS)


def test_an_unknown_game_is_not_found(client):
    assert client.get("/rules/chess").status_code == 404


def test_a_table_of_modifiers_lists_those_that_do_not_apply_too():
    table = modifier_table("Dice", [(1, "high", True), (-2, "low", False)], {"low": "Down.", "high": "Up."})
    assert table.rows == [("+1", "High", "Up."), ("−2", "Low", "Down.")]


@pytest.mark.parametrize("when", [{}, {"high": "Up.", "low": "Down."}])
def test_a_modifier_without_its_explanation_or_the_reverse_is_an_error(when):
    with pytest.raises(ValueError, match="the engine and the reference disagree"):
        modifier_table("Dice", [(1, "high", True)], when)
