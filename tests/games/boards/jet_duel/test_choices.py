from random import Random

import pytest

from games.boards.aids import without_aids
from games.boards.contract.choices import Odds
from games.boards.previews import AREAS, ENERGY, NOTES
from games.boards.registry import PRESENTERS
from rules.core.contract import IllegalAction
from rules.jet_duel.actions import Fly
from rules.registry import RULESETS
from tests.games.boards.previewing import shown
from tests.games.boards.test_presenters import leaves, outcome
from tests.rules.jet_duel.positions import jet, launch, plane, play, position
from tests.rules.playouts import SEATINGS, playout_of

RULES, PRESENTER = RULESETS["jet-duel"], PRESENTERS["jet-duel"]


def sentences(choices, *words):
    [notes] = shown(choices, NOTES, *words)
    return [f"{note.lead} {note.text}".strip() for note in notes if note.tone]


def sampled(seating, count):
    states = playout_of(seating).states[:-1]
    return Random(0).sample(states, min(count, len(states)))


every_scenario = pytest.mark.parametrize(
    "seating", [s for s in SEATINGS if (s.ruleset, s.label) == ("jet-duel", "explorer")], ids=str
)


@every_scenario
def test_the_panel_reaches_every_option_and_bars_only_what_is_refused(seating):
    for state in sampled(seating, 12):
        choices = PRESENTER.choices(state)
        offered = [text for text, offer in leaves(choices.tree) if "why" not in offer]
        reached = [outcome(RULES, state, text) for text in offered + [e.action for e in choices.exits]]
        for option in map(RULES.format_action, RULES.options(state)):
            assert outcome(RULES, state, option) in reached, option
        for text, offer in leaves(choices.tree):
            if "why" in offer and (state.move or " " in text):
                with pytest.raises(IllegalAction):
                    outcome(RULES, state, text)


def test_a_steep_climb_at_airspeed_2_is_shown_barred_with_its_reason_and_rule():
    barred = PRESENTER.choices(position(jet(141, "DD18", airspeed=2))).tree[""]["steep-climb"]
    assert "airspeed" in barred["why"]
    assert barred["link"] == "/rules/jet-duel#altitude"


def test_leaving_the_board_is_offered_only_near_the_edge_and_asks_first():
    assert not PRESENTER.choices(position(jet(141, "DD18"))).exits
    [leaving] = PRESENTER.choices(position(jet(141, "C18", heading=4))).exits
    assert (leaving.action, leaving.question[:18]) == ("leave", "Fly off the board?")


def test_a_burst_that_cannot_score_says_so_and_is_not_preselected():
    # A green pilot with poor sights, against a nimbler veteran, has -4, so even a 10 misses.
    firer = jet(141, "DD18", pilot="green", aircraft=plane(gunnery_penalty=True, turn_type="D"))
    state = play(position(firer, jet(821, "II18", heading=2, pilot="veteran")), "level LLL").state
    choices = PRESENTER.choices(state)
    assert choices.tree["coast"][""]["preferred"]
    assert "preferred" not in choices.tree["coast"]["guns 821"]
    assert "cannot score, so hold your fire" in sentences(choices, "coast", "guns 821")[0]


def test_a_missile_that_is_sure_to_fail_says_why_and_is_let_go():
    phantom = jet(141, "DD18", aircraft="f-4e", radar_missiles=0, launch=launch("radar", 821, "HH18"))
    choices = PRESENTER.choices(play(position(phantom, jet(821, "LL18")), "level LRL").state)
    assert choices.tree["coast"][""]["preferred"]
    assert "Your Sparrow will miss. Plain lead is too close for it to arm." in sentences(
        choices, "coast", "guide"
    )


@every_scenario
def test_each_flight_shows_the_rules_odds_and_only_plans_that_the_rules_accept(seating):
    for state in sampled(seating, 2):
        choices = PRESENTER.choices(state)
        for each in [each for each in RULES.chances(state) if isinstance(each.action, Fly)][::5]:
            vertical, path, *turn = RULES.format_action(each.action).split()
            [word] = [word for word in choices.tree[vertical] if sorted(word) == sorted(path)]
            words = vertical, word, "".join(turn)
            offers = (
                choices.tree[f"{vertical}/{word}"][words[2]],
                choices.tree[vertical][word],
                {"odds": Odds.of(0, 0)},
            )
            assert next(offer["odds"] for offer in offers if "odds" in offer) == Odds.of(each.shot, each.risk)
            [energy], forks = shown(choices, ENERGY, *words), RULES.forks(state, each.action)
            plans = {plan.outcome: plan for plan in energy.plans if plan.chosen}
            assert plans.keys() == forks.keys()
            for result, plan in plans.items():
                legal = set(map(RULES.format_action, RULES.options(forks[result])))
                assert {setting.action for setting in plan.settings} - legal == {""}


def test_a_destination_shows_the_odds_of_its_best_turn_which_is_preselected():
    # tests/rules/jet_duel/test_chances.py works this shot out: the turn is 70%, and the guns then hit on 20%.
    choices = PRESENTER.choices(position(jet(141, "DD18"), jet(821, "GG21", heading=2)))
    [areas], turns = shown(choices, AREAS, "level"), choices.tree["level/RRR"]
    assert [(area.name, area.odds.shot) for area in areas][-1] == ("Far right", "14%")
    assert (turns["gentle-right"]["hint"], turns["gentle-right"]["preferred"]) == ("Roll 4+ · 70%", True)
    assert (turns["right"]["badge"], turns["left"]["hint"]) == ("no guns", "needs left path")
    said = sentences(choices, "level", "RRR", "gentle-right")
    assert said[0] == "Guns on Red lead: 20% hit, 20% near miss if you turn."
    [energy] = shown(choices, ENERGY, "level", "RRR", "gentle-right")
    assert [(plan.outcome, plan.chosen) for plan in energy.plans] == [("turned", ""), ("failed", "coast")]


def test_a_radar_missile_is_named_as_one_and_says_that_it_must_be_guided():
    choices = PRESENTER.choices(
        position(jet(141, "V18", aircraft="f-4e"), jet(821, "FF18", heading=4, airspeed=2))
    )
    said = sentences(choices, "level", "LRL", "")[0]
    assert said.startswith("Radar Sparrow")
    assert "if you guide next turn" in said


def test_a_path_that_leaves_a_lone_pilot_blind_warns_of_losing_the_next_move():
    # With -1 among AI pilots and -1 for seeing no enemy, a 1 or a 2 loses awareness.
    choices = PRESENTER.choices(position(jet(141, "DD18"), jet(821, "L18", heading=4, solitaire=True)))
    assert sentences(choices, "level", "LRL", "") == [
        "20% to lose your next move: no enemy would be in sight."
    ]


def test_the_edge_is_warned_of_two_moves_ahead():
    def warning(place):
        return sentences(PRESENTER.choices(position(jet(141, place, heading=4))), "level", "LRL", "")

    assert warning("M18") == []
    assert warning("H18") == ["The edge is 5 hexes ahead. Turn away soon."]
    assert warning("E18") == ["Too near the edge. Your next move must leave the fight."]


def test_a_jet_with_no_hex_to_fly_to_is_told_why_it_must_leave():
    choices = PRESENTER.choices(position(jet(141, "B18", heading=4)))
    assert [(each.action, each.prominent) for each in choices.exits] == [("leave", True)]
    assert {offer["why"] for offer in choices.tree[""].values()} == {
        "No hex in play is within reach, so this jet must leave the fight."
    }


def test_a_height_without_a_shot_names_its_hexes_and_points_to_the_height_that_has_one():
    choices = PRESENTER.choices(position(jet(141, "DD18", "3.1"), jet(821, "HH18", "3.3")))
    [areas] = shown(choices, AREAS, "level")
    assert [(area.name, area.odds) for area in areas] == [
        (name, None) for name in ("Far left", "Left", "Right", "Far right")
    ]
    assert sentences(choices, "level", "LRL", "")[0].startswith(
        "A shot is open at another height: “Climb +1”"
    )


def test_without_aids_no_turn_is_preselected_for_its_shot():
    choices = without_aids(PRESENTER.choices(position(jet(141, "DD18"), jet(821, "GG21", heading=2))))
    legal = {word: offer for word, offer in choices.tree["level/RRR"].items() if "why" not in offer}
    assert [word for word, offer in legal.items() if "preferred" in offer] == [""]
    assert not any("Shot" in group.note for group in choices.groups)


def test_without_aids_the_usual_throttle_is_preselected_and_not_the_one_for_the_best_shot():
    # Thrust takes 17 points to 19½ and the afterburner to 22, which is as fast as the target.
    firer = jet(141, "DD18", points=17.0, aircraft=plane(afterburner=True, max_speed=20))
    start = position(firer, jet(821, "HH18", airspeed=4))
    aided = PRESENTER.choices(play(start, "level LRL").state)
    preselected = [
        [word for word, offer in each.tree[""].items() if offer.get("preferred")]
        for each in (aided, without_aids(aided))
    ]
    assert preselected == [["burner"], ["coast"]]
