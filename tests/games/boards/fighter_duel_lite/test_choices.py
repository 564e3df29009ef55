from random import Random

import pytest

from games.boards.fighter_duel_lite.decisions.choices import choices
from games.boards.fighter_duel_lite.lessons import LESSONS
from games.boards.previews import AREAS, ENERGY, NOTES, TAGS
from games.planning.picks import legal_picks
from rules.core.dice import SeededDice
from tests.games.boards.previewing import shown
from tests.rules.fighter_duel_lite.positions import RULES, play, position


def offered(state):
    return [text.split("; ") for _, text in legal_picks(choices(state))]


def notes(state, key):
    return [f"{note.lead} {note.text}".strip() for view in shown(choices(state), NOTES, key) for note in view]


def all_notes(state):
    views = [view for template, view, _ in choices(state).previews if template == NOTES]
    return ["".join(note.lead + note.text for note in view) for view in views]


@pytest.mark.parametrize("slug", RULES.scenarios())
def test_the_panel_offers_only_legal_moves_and_reaches_every_outcome(slug):
    random, dice = Random(slug), SeededDice(1)
    state = RULES.setup(RULES.scenarios()[slug], dice).state
    for _ in range(8):
        if RULES.result(state):
            break
        moves = [*offered(state), *([each.action] for each in choices(state).exits)]
        outcomes = {play(state, move[0]).fighters for move in moves}
        assert all(len(note) <= 190 for note in all_notes(state))
        listed = [RULES.apply(state, action, dice).state for action in RULES.options(state)]
        assert {each.fighters for each in listed} <= outcomes
        state = random.choice(listed)


def test_straight_and_level_is_preselected():
    tree = choices(position("0,0 1 E 3")).tree
    assert tree["B1"]["level"]["preferred"]
    assert tree["B1/level"]["AA"]["preferred"]


def test_an_unskilled_pilot_is_told_why_he_cannot_weave_twice():
    barred = choices(position("0,0 1 E 3")).tree["B1/level"]["RR"]
    assert "skilled" in barred["why"]
    assert barred["link"].startswith("/rules/fighter-duel-lite#")


def test_a_move_that_avoids_the_edge_is_preselected_when_straight_on_leaves_the_board():
    tree = choices(position("0,-7 1 NE 5*")).tree
    assert "preferred" not in tree["B1/level"]["AA"]
    assert "Blue lead leaves for good" in tree["B1/level/AA"][""]["question"]


def test_a_tail_attack_is_marked_with_its_three_points():
    state = position("0,0 1 E 3", "2,0 1 E 3")
    [areas] = shown(choices(state), AREAS, "B1", "level")
    assert {area.name: area.odds.shot for area in areas} == {"Left": "0", "Straight": "3 pts", "Right": "0"}
    assert "You knock out Red lead and score 3 points." in notes(state, "B1/level/AA//")


def test_a_shot_at_another_height_is_pointed_out_as_an_aid():
    state = position("0,0 1 E 3", "2,0 0 E 3")
    assert "Red lead is in reach. Dive and fly straight." in notes(state, "B1/level/AA//")
    assert all(note.aid for note in shown(choices(state), NOTES, "B1/level/AA//")[0])


def test_leaving_asks_first_and_names_the_opening_cost():
    [leave] = choices(position("0,0 1 E 3")).exits
    assert leave.action == "B1 leave"
    assert "the enemy scores 2 points" in leave.question


def test_a_fighter_that_cannot_stay_on_the_board_has_only_leaving_to_commit():
    state = position("10,0 1 E 3")
    assert offered(state) == [["B1 leave"]]
    assert choices(state).tree[""]["B1"]["question"]


def test_a_friend_in_the_way_is_named():
    state = position(("0,0 1 E 3", "2,0 1 E 3"))
    assert "Fly Blue wing first. That would clear the way." in notes(state, "B1/level/AA//")


def test_a_move_into_an_enemys_reach_is_warned_of():
    state = position("0,0 1 E 3", "0,0 2 E 3")
    assert "Red lead can then knock you out and score 3 points." in notes(state, "B1/level/AA//")
    assert choices(state).tree["B1/level"]["AA"]["odds"] == ("0", "3 pts", True)


def test_the_energy_bar_follows_the_throttle():
    found = choices(position("0,0 1 E 3"))
    # 3, with 1 for thrust and 3 for the dive, less 2 for the turn and 1 for the throttle.
    assert shown(found, ENERGY, "B1/dive/AL/left/throttle-1")[0].values == ("4",)


def test_only_the_last_fighters_move_ends_the_turn():
    state = position(("0,0 1 E 3", "0,3 1 E 3"))
    assert {len(move) for move in offered(state)} == {1}
    assert {move[-1] for move in offered(play(state, "B1 level AA"))} == {"confirm"}


def test_a_move_that_ends_the_game_in_defeat_asks_first():
    state = position("0,0 1 E 3", round=30, first=1, points=(0, 1))
    assert "You lose, 0–1." in choices(state).tree["B1/level/AA"][""]["question"]


def test_the_confirmation_says_who_would_be_engaged():
    state = play(position("0,0 1 E 3", "3,0 1 E 3"), "B1 level AA")
    assert "You hit Red lead and score 1 point." in notes(state, "confirm")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
def test_no_lesson_is_passed_by_the_preselected_moves(lesson):
    _, state = lesson.start()
    while state.active == 0:
        tree, words = choices(state).tree, []
        while offers := tree.get("/".join(words)):
            words.append(next((word for word, it in offers.items() if "preferred" in it), next(iter(offers))))
        state = play(state, *dict(legal_picks(choices(state)))[tuple(words)].split("; "))
    assert state.points[0] < 4


def test_hexes_show_only_their_names_when_no_enemy_is_in_reach():
    [areas] = shown(choices(position("0,0 1 E 3")), AREAS, "B1", "level")
    assert [(area.name, area.odds) for area in areas] == [("Left", None), ("Straight", None), ("Right", None)]


def test_the_tags_follow_the_fighter_that_is_picked():
    found = choices(position(("0,0 0 E 3", "0,3 1 E 3")))
    assert [dict(shown(found, TAGS, name)[0])["R1"].height for name in ("B1", "B2")] == ["+2", "+1"]


def test_each_flight_is_told_when_losses_could_end_the_game():
    state = play(position(("0,0 1 E 3", "0,3 1 E 3"), ("2,0 1 E 3", "5,5 2 W 3")), "B1 level AA")
    state = play(state, "B2 level AA", "confirm")
    assert any(note.startswith("Half your flight is gone.") for note in notes(state, "R2/level/AA//"))
    state = play(state, "R2 level AA", "confirm")
    assert any(note.startswith("Half the enemy is gone.") for note in notes(state, "B1/level/AA//"))
