import pytest

from rules.jet_duel.combat import odds
from rules.jet_duel.events import Attacked, Outcome
from rules.jet_duel.state import Fate, Sky
from tests.rules.jet_duel.positions import happened, jet, launch, offered, plane, play, position, refusal

MACHINE_GUNS = plane(guns="machine guns")


def lined_up(firer=None, target=None, *others, flight="level LLL", **fields):
    """Jet 143 has flown to GG17. By default 821 is 2 hexes ahead and 60 degrees off, for a modifier of 0."""
    target = {"place": "II18", "heading": 2} | (target or {})
    state = position(jet(143, "DD18", **firer or {}), jet(821, **target), *others, **fields)
    return play(state, flight, *([10] if flight.endswith(("left", "right")) else [])).state


def targets(state):
    return [int(option.split()[-1]) for option in offered(state) if option.startswith("coast guns")]


CLIMBS, DIVES = {"altitude": "2.4"}, {"altitude": "3.2"}


@pytest.mark.parametrize(
    ("firer", "target", "fields", "total"),
    [
        pytest.param({}, {}, {}, 0, id="none"),
        pytest.param({}, {"heading": 1}, {}, 1, id="same heading"),
        pytest.param({}, {"place": "HH17"}, {}, 1, id="a front hex covered"),
        pytest.param({}, {"place": "GG17"}, {}, 2, id="same hex, which covers a front hex"),
        pytest.param({"pilot": "veteran"}, {}, {}, 1, id="veteran firer"),
        pytest.param({}, {"fired_guns": True}, {}, 1, id="target fired"),
        pytest.param({}, {"guided": True}, {}, 1, id="target guided"),
        pytest.param({}, {"launch": launch("heat", 141, "II18")}, {}, 1, id="target launched"),
        pytest.param(DIVES, {}, {"flight": "dive LLL", "sky": Sky(sun=1)}, 1, id="diving down-sun"),
        pytest.param(DIVES, {}, {"flight": "dive LLL", "sky": Sky(sun=4)}, 0, id="diving up-sun"),
        pytest.param({}, {}, {"sky": Sky(sun=1)}, 0, id="level down-sun"),
        pytest.param({"pilot": "green"}, {}, {}, -1, id="green firer"),
        pytest.param({"aircraft": plane(gunnery_penalty=True)}, {}, {}, -1, id="gunnery penalty"),
        pytest.param({"aircraft": plane(guns="external cannon")}, {}, {}, -1, id="external cannon"),
        pytest.param({}, {"pilot": "veteran"}, {}, -1, id="veteran target"),
        pytest.param({}, {"aircraft": plane(turn_type="A")}, {}, -1, id="better turn type"),
        pytest.param({}, {"aircraft": plane(turn_type="D")}, {}, 0, id="worse turn type"),
        pytest.param({}, {"airspeed": 4}, {}, -1, id="faster"),
        pytest.param({}, {"airspeed": 4, "aircraft": plane(turn_type="A")}, {}, -1, id="both count once"),
        pytest.param({"points": 20.0}, {"airspeed": 4}, {}, 0, id="firer has just caught up in speed"),
        pytest.param(
            {}, {"place": "II16", "heading": 1}, {"flight": "level LLL gentle-left"}, -1, id="turned"
        ),
        pytest.param({"attacked": True}, {}, {}, -1, id="firer attacked"),
        pytest.param(CLIMBS, {}, {"flight": "climb LLL", "sky": Sky(sun=4)}, -1, id="climbing up-sun"),
        pytest.param(CLIMBS, {}, {"flight": "climb LLL", "sky": Sky(sun=1)}, 0, id="climbing down-sun"),
    ],
)
def test_each_gunfire_modifier(firer, target, fields, total):
    step = play(lined_up(firer, target, **fields), "coast guns 821", 1)
    assert happened(step, Attacked)[0].modifiers.total == total


@pytest.mark.parametrize(
    ("firer", "target", "fields", "cause"),
    [
        ({}, {"place": "JJ17"}, {}, "outside the gun zone"),
        ({}, {"heading": 3}, {}, "within 60 degrees"),
        ({}, {"heading": 4}, {}, "within 60 degrees"),
        ({"bursts": 0}, {}, {}, "empty"),
        ({"aircraft": plane(guns="none")}, {}, {}, "no guns"),
        ({"launch": launch("heat", 823, "DD18")}, {}, {}, "after a launch"),
        ({"shaken": True}, {}, {}, "near miss"),
        ({}, {"place": "II16", "heading": 1}, {"flight": "level LLL left"}, "hard turn"),
        ({}, {}, {"engaged": [821]}, "already under attack"),
        ({}, {}, {"marked": (821,)}, "already under attack"),
        ({}, {"fate": Fate.LEFT}, {}, "no enemy 821"),
    ],
)
def test_gunfire_against_the_rules_is_refused_with_its_cause(firer, target, fields, cause):
    assert refusal(lined_up(firer, target, **fields), "coast guns 821", cause) == "guns"


def test_a_failed_gentle_turn_allows_fire_without_penalty_but_a_failed_hard_turn_does_not():
    state = position(jet(141, "DD18"), jet(821, "II18", heading=2))
    step = play(play(state, "level LLL gentle-left", 1).state, "coast guns 821", 1)
    assert happened(step, Attacked)[0].modifiers.total == 0
    assert targets(play(state, "level LLL left", 1).state) == []


@pytest.mark.parametrize(("friend", "expected"), [(141, []), (144, [821])])
def test_only_a_friend_with_a_lower_id_shields_the_target_it_stacks_with(friend, expected):
    assert targets(lined_up({}, {}, jet(friend, "II18"))) == expected


@pytest.mark.parametrize(
    ("other", "expected"),
    [(jet(823, "HH17"), [823]), (jet(823, "II17"), [821, 823]), (jet(823, "HH17", heading=4), [821])],
)
def test_guns_fire_at_the_nearest_eligible_target(other, expected):
    assert targets(lined_up({}, {}, other)) == expected


def test_firing_spends_a_burst_and_marks_both_jets():
    state = play(lined_up(), "coast guns 821", 1).state
    assert (state.jet(143).bursts, state.jet(143).fired_guns, state.jet(821).attacked) == (2, True, True)
    assert state.engaged == (821,)


GREEN, CLUMSY = {"pilot": "green"}, {"pilot": "green", "attacked": True}


@pytest.mark.parametrize(
    ("firer", "dice", "outcome"),
    [
        ({}, [7], Outcome.MISS),
        ({}, [8], Outcome.NEAR_MISS),
        ({}, [9], Outcome.NEAR_MISS),
        ({}, [10, 2], Outcome.DAMAGED),
        ({}, [10, 3], Outcome.DOWNED),
        ({"pilot": "veteran"}, [9, 3], Outcome.DOWNED),
        ({"aircraft": MACHINE_GUNS}, [10, 4], Outcome.DAMAGED),
        ({"aircraft": MACHINE_GUNS}, [10, 5], Outcome.DOWNED),
        (GREEN, [10, 2], Outcome.NEAR_MISS),
        (GREEN, [10, 3], Outcome.DAMAGED),
        (CLUMSY, [10, 4], Outcome.NEAR_MISS),
        (CLUMSY, [10, 5], Outcome.DAMAGED),
        (CLUMSY | {"aircraft": plane(gunnery_penalty=True)}, [10], Outcome.MISS),
    ],
)
def test_the_modified_roll_decides_the_result(firer, dice, outcome):
    step = play(lined_up(firer), "coast guns 821", *dice)
    target = step.state.jet(821)
    assert happened(step, Attacked)[0].outcome is outcome
    assert target.fate == (outcome if outcome in ("damaged", "downed") else None)
    assert target.shaken == (outcome is Outcome.NEAR_MISS)


def test_a_near_miss_shakes_a_pilot_for_one_activation():
    state = play(lined_up(), "coast guns 821", 8).state
    after = play(play(state, "level LLL").state, "coast").state.jet(821)
    assert (state.jet(821).shaken, after.shaken, after.attacked) == (True, False, False)


def test_the_odds_shown_are_exact():
    assert odds(1, machine_guns=False) == pytest.approx(
        {"miss": 0.6, "near miss": 0.2, "damaged": 0.2 / 3, "downed": 0.4 / 3}
    )
