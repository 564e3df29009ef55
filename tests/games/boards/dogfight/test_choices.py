from random import Random

import pytest

from games.boards.dogfight.decisions.choices import choices
from games.boards.dogfight.lessons import LESSONS
from games.boards.previews import AREAS, GHOST, NOTES
from rules.core.dice import SeededDice
from rules.dogfight.actions import BreakOff, Forfeit
from tests.games.boards.previewing import shown
from tests.games.school.learners import take
from tests.rules.dogfight.positions import GAME, WEAK, play, position, scenario


def offered(tree, words=()):
    for word, offer in tree["/".join(words)].items():
        if "why" not in offer:
            whole = (*words, word)
            yield from (
                offered(tree, whole) if "/".join(whole) in tree else [offer.get("action", " ".join(whole))]
            )


def notes_for(found, key):
    return [f"{note.lead} {note.text}" for each in shown(found, NOTES, key) for note in each]


def notes(state, key):
    return notes_for(choices(state), key)


@pytest.mark.parametrize("slug", GAME.scenarios())
def test_the_panel_offers_exactly_the_legal_actions(slug):
    random, dice = Random(slug), SeededDice(slug)
    state = GAME.setup(GAME.scenarios()[slug], dice).state
    for _ in range(45):
        if state.over:
            break
        found, options = choices(state), GAME.options(state)
        exits = [each.action for each in found.exits if ";" not in each.action]
        assert set(map(GAME.parse_action, [*offered(found.tree), *exits])) == set(options)
        action = random.choice([each for each in options if not isinstance(each, BreakOff | Forfeit)])
        state = GAME.apply(state, action, dice).state


def test_one_click_sets_up_a_whole_side():
    state = GAME.setup(scenario(escorts=({},) * 6), SeededDice(1)).state
    [suggestion] = choices(state).exits
    for text in suggestion.action.split("; "):
        state = GAME.apply(state, GAME.parse_action(text), SeededDice(1)).state
    assert GAME.decision(state).seat == "Interceptors"


def preselected(tree, words=()):
    """The action that the button sends if nothing is chosen."""
    [word] = [word for word, offer in tree["/".join(words)].items() if offer.get("preferred")]
    whole = (*words, word)
    return preselected(tree, whole) if "/".join(whole) in tree else tree["/".join(words)][word]["action"]


def test_a_block_shows_the_odds_of_its_best_finish_and_each_button_its_own():
    """From astern a flight hits on 4+ and the gunners on 5+. With another pitch, each needs 1 more."""
    found = choices(position(["4,3,M F"]))
    [areas] = shown(found, AREAS, "middle")
    assert [area.odds for area in areas if area.pick == "0:middle|1:2+0"] == [("50%", "33%", True)]
    assert found.tree["middle/2+0"]["forwards-dive"]["odds"] == ("33%", "17%", True)
    assert found.tree["middle/2+0/forwards-level"]["hold"]["odds"] == ("0%", "33%", True)
    assert preselected(found.tree, ("middle", "2+0")) == "M6-middle forwards-level"
    assert notes_for(found, "middle/2+0/forwards-level/") == [
        "Guns on the bombers. You hit on 4+, twice on 5+. On 5+ you are hit and go home."
    ]


def test_the_preselected_move_holds_its_course_and_starts_no_fight():
    assert preselected(choices(position(["4,3,M F"])).tree) == "K6-middle forwards-level"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
@pytest.mark.parametrize("advised", [0, 1])
def test_no_move_of_a_lesson_is_passed_by_pressing_the_button(lesson, advised):
    def learner(ruleset, lesson, attempt, random):
        if len(attempt.plays) < advised:
            return lesson.advise(attempt).action
        return ruleset.parse_action(preselected(choices(attempt.state).tree))

    assert not take(GAME.slug, lesson.slug, learner, seed=1).verdict.passed


def test_a_pinned_flight_is_told_why_it_cannot_attack():
    barred = choices(position(["4,3,M F"], ["4,3,M F"])).tree["middle"]["2+0"]
    assert (barred["hint"], barred["link"]) == ("pinned", "/rules/dogfight#pinning")


def test_a_covering_escort_is_warned_of_as_it_will_stand_after_the_shift():
    state = position(["4,3,M F"], ["5,3,L F"])
    assert "Escort A can attack you here. It would hit on 5+." in notes(state, "middle/2+0/forwards-level/")


def test_stopping_just_ahead_of_the_bombers_is_warned_of():
    assert notes(position(["6,3,L F"]), "middle/1+0/forwards-level") == [
        "The bombers will fly into you. They hit on 5+."
    ]


def test_a_move_that_lines_up_an_attack_or_covers_the_bombers_says_so():
    """From column K the shift leaves a flight two boxes behind the bombers, which is as far as it can fly."""
    lined_up = "You are lined up. Next turn you can attack the bombers."
    assert lined_up in notes(position(["3,3,M F"]), "middle/2+0/forwards-level")
    assert lined_up not in notes(position(["3,3,M F"]), "middle/1+0/forwards-level")
    escorting = position([], ["4,3,L F"], escorts_move=True)
    assert notes(escorting, "left/1+0/forwards-level")[0].startswith("You cover the bombers.")
    assert not notes(escorting, "left/2+0/forwards-level")[0].startswith("You cover the bombers.")


def test_blocks_are_named_where_none_has_a_shot_or_a_risk():
    [areas] = shown(choices(position(["3,6,L F"])), AREAS, "left")
    assert {area.odds for area in areas} == {None}
    assert "middle lane" in {area.name for area in areas}


def test_a_move_that_leaves_no_move_next_turn_asks_first():
    """Shifted to column E and heading back, an interceptor could end only in A or C."""
    offers = choices(position(["4,6,M B"])).tree["left/1+0"]
    assert "no move next turn" in offers["back-level"]["question"]
    assert offers["forwards-level"]["preferred"]
    assert "question" not in offers["forwards-level"]


def test_the_ghost_of_a_flight_that_reverses_faces_the_other_way_and_stays_upright():
    [ghost] = shown(choices(position(["9,5,M F"])), GHOST, "left/1+0/back-level")
    assert (ghost.mirrored, ghost.angle) == (True, "0")


def test_a_defender_sees_its_own_odds_either_way():
    """The weak attacker cannot hit, so all that the defender risks is its ammunition."""
    found = choices(play(position([("9,5,M B", WEAK)], ["8,5,M F"]), "8,5,M B").state)
    assert [offer["odds"][:2] for offer in found.tree[""].values()] == [("17%", "0%"), ("0%", "0%")]
    assert notes_for(found, "fire") == [
        "Guns on Interceptor A. You hit on 6. A 6 empties your guns, so you go home."
    ]


def test_fire_that_cannot_hit_says_so_and_holding_is_preselected():
    """A weak fighter has -1 head-on, so even a 6 misses."""
    found = choices(position([("9,5,M B", WEAK)], ["8,5,M F"]))
    assert found.tree["middle/1+0/back-level"][""]["hint"] == "cannot hit"
    assert preselected(found.tree, ("middle", "1+0", "back-level")) == "Q10-middle back-level hold"
    assert notes_for(found, "middle/1+0/back-level/")[0].startswith("No roll can hit Escort A.")
