"""What the panel and the standing orders offer, and what they say of it."""

from random import Random

import pytest

from games.boards import previews
from games.boards.aids import without_aids
from games.boards.mig_alley_ace.decisions.choices import choices
from games.boards.mig_alley_ace.decisions.orders import order_menus, straight_on
from games.boards.registry import presenter_for
from rules.core.dice import SeededDice
from rules.mig_alley_ace.spotting import spotting_chance
from tests.games.boards.previewing import shown
from tests.rules.mig_alley_ace.positions import NE, RULES, listed, marker, mig, north, position, sabre
from tests.rules.playouts import SEATINGS, playout_of


def said(state, *words):
    notes = [note for each in shown(choices(state), previews.NOTES, *words) for note in each]
    return " ".join(f"{note.lead} {note.text}".strip() for note in notes)


@pytest.mark.parametrize(
    "seating", [s for s in SEATINGS if s.ruleset == RULES.slug and s.label != "random"], ids=str
)
def test_the_panel_offers_exactly_the_legal_actions_that_can_succeed(seating):
    states = playout_of(seating).states[:-1]
    for state in Random(1).sample(states, min(len(states), 12)):
        found = choices(state)
        offered = {
            each.get("action", f"{before} {word}".strip())
            for before, offers in found.tree.items()
            for word, each in offers.items()
            if "why" not in each and (before or word not in found.tree)
        }
        offered = {each for each in offered if ";" not in each} | {each.action for each in found.exits}
        hopeless = {
            f"{state.actor.number} look {enemy.number}"
            for enemy in state.enemies(state.actor)
            if not spotting_chance(state, state.actor, enemy)
        }
        assert offered == set(listed(state)) - hopeless


def test_setting_all_speeds_at_once_leaves_the_decision_to_the_enemy():
    state = position([sabre(), sabre(speed=6, throttle=6)], phase="speed", queue=(1, 2, 3))
    batch = choices(state).tree["1 speed 7"]["all"]["action"]
    for text in batch.split("; "):
        state = RULES.apply(state, RULES.parse_action(text), SeededDice(0)).state
    assert (state.plane(1).speed, state.plane(2).speed, RULES.decision(state).seat) == (7, 6, "Red")


def test_a_marker_says_when_and_how_it_ends():
    # Speed 8 moves in impulses 1, 3 and 4, and an F-86F's turn is then three hexes.
    state, words = position(sabre()), ("1 level", "right")
    assert said(state, *words).startswith(
        "You come out heading north-east at level 3 and speed 8. Nobody comes"
    )
    assert shown(choices(state), previews.COMMIT, *words) == [("Fly a right turn", "done in impulse 4")]


def test_a_risky_marker_gives_its_odds_and_a_barred_one_its_reason():
    assert "60% to lose control. The tight turn" in said(
        position(sabre(pilot="green")), "1 level", "tight-left"
    )
    barred = choices(position([sabre(load="tanks", speed=5), sabre()])).tree["1 level"]["loop"]
    assert (barred["hint"], barred["why"]) == (
        "loaded",
        "Sabre lead is loaded, so it cannot fly a half loop.",
    )


def test_a_marker_that_leads_to_a_shot_is_marked_with_its_odds():
    state = position(sabre(), mig(hex=north(3).toward(NE), facing=NE))
    assert choices(state).tree["1 level"]["right"]["odds"] == ("85%", "0%", False)
    # 6 for guns and 3 for position against 4 fails only if the other die is 5 or more higher: 15 in 100.
    assert "You can fire at MiG in impulse 4: 85% to hit" in said(state, "1 level", "right")


def test_a_shot_lists_its_odds_and_says_which_modifier_is_ours():
    state = position(sabre(), mig(hex=north(1)), phase="attack")
    [attack] = shown(choices(state), previews.ATTACK, "fire 2")
    assert attack.odds[0] == ("85%", "hit")
    assert "+3 position (reconstructed)" in attack.caveat
    assert attack.modifiers == "Your die may be up to 4 below his."


def test_crossing_the_edge_asks_first():
    state = position(sabre(hex=north(29)), mig(hex=north(20)), map={"columns": 30, "rows": 30})
    assert "leave the map" in choices(state).tree["1 level"]["straight"]["question"]


def test_straight_on_flies_without_asking_and_stays_in_its_menu_once_done():
    state = position(sabre(), mig(marker=marker("left", 9)))
    order = next(iter(straight_on(state, state.actor)))
    while action := RULES.standing_action(state, {"fly-1": order}):
        state = RULES.apply(state, action, SeededDice(0)).state
    assert (state.impulse, state.plane(1).hex) == (3, north(2))
    assert order_menus(state, "Blue", {"fly-1": order})[0].values[order] == "Done: asking again"


def test_no_button_looks_for_an_enemy_that_cannot_be_spotted():
    # With +2 for the canopy at range 4, the die must win by 3 or more: 28 of the 100 pairs.
    state = position(sabre(), [mig(card="meteor", hex=north(4)), mig(hex=north(11))], spotting=True)
    assert [each.label for each in choices(state).exits if "look" in each.action] == [
        "Look for Meteor (28% to spot)"
    ]
    assert "1 look 3" in listed(state)


def test_the_panel_offers_the_shots_of_every_aircraft_of_the_side():
    state = position([sabre(hex=north(-1)), sabre()], mig(hex=north(1)), phase="attack", queue=(1, 2))
    labels = [[pick.label for pick in group.picks] for group in choices(state).groups]
    assert labels == [["Sabre lead", "Sabre wing"], ["MiG", "Hold fire"]]
    assert [each["action"] for each in choices(state).tree["2"].values()] == ["2 fire 3", "2 hold"]


def test_a_hex_that_two_turns_share_stands_for_the_chosen_one_or_else_the_better():
    found = choices(position(sabre(speed=6), mig(hex=north(2).toward(NE), facing=NE)))

    def picks(chosen):
        return [area.pick for areas in shown(found, previews.AREAS, "1 level", chosen) for area in areas]

    assert "1:right" in picks("straight")
    assert "1:left" in picks("left")
    assert "1:right" not in picks("left")


def test_the_edge_of_the_map_is_announced_before_it_is_reached():
    state = position(sabre(hex=north(26)), mig(hex=north(10)), map={"columns": 30, "rows": 30})
    assert said(state, "1 level", "straight") == "The edge of the map will then be 2 hexes ahead."


def menu(state, name, seat="Blue", **orders):
    given = {key.replace("_", "-"): value for key, value in orders.items()}
    return next(each.values for each in order_menus(state, seat, given) if each.name == name)


def test_the_holder_can_order_a_pass_after_each_of_the_next_ten_impulses():
    state = position(sabre(), impulse=7)
    times = [f"at 1.{n}" for n in range(7, 11)] + [f"at 2.{n}" for n in range(1, 7)]
    assert list(menu(state, "initiative")) == ["", "pass", *times]
    assert list(menu(state, "initiative", "Red")) == ["", "pass"]


def test_a_list_of_enemies_to_look_for_grows_one_at_a_time():
    values = menu(position(sabre(), [mig()] * 3, spotting=True), "look-1", look_1="4")
    assert list(values) == ["", "2", "3", "4", "4 2", "4 3"]
    assert values["4 2"] == "MiG three, then MiG lead"


@pytest.mark.parametrize(("hexes", "offered"), [(7, True), (6, False)])
def test_until_contact_is_not_on_the_menu_once_in_contact(hexes, offered):
    assert ("approach" in menu(position(sabre(), mig(hex=north(hexes)), queue=(2,)), "fly-1")) is offered


def test_without_aids_the_manoeuvres_look_the_same_whether_or_not_one_gives_a_shot():
    def panel(choose, enemy):
        found = without_aids(choose(position(sabre(), enemy)))
        return found.tree, [each for each in found.previews if each[0] in (previews.AREAS, previews.NOTES)]

    unaided = presenter_for("mig-alley-ace").unaided_choices
    near, far = mig(hex=north(3).toward(NE), facing=NE), mig()
    assert panel(choices, near) != panel(choices, far)
    assert panel(unaided, near) == panel(unaided, far)
