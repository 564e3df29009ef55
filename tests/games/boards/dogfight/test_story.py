"""The frame, the log, the animation and the debrief."""

import pytest
from django.template.loader import render_to_string

from games.boards.contract import Moment
from games.boards.registry import presenter_for
from rules.core.data import dump
from rules.core.records import START, Row
from tests.rules.dogfight.positions import GAME, play, position
from tests.rules.playouts import EXPLORER, SEATINGS, playout_of

PRESENTER = presenter_for(GAME.slug)
ESCORTS_FLY_ON = ("9,9,L F",), ("9,9,R F",)


def tail_attack(*later):
    """The rulebook's example, on a 5. Then the second flight moves, and the bombers fly on."""
    return played(position(["4,3,M F"], handicap=1), ("6,3,M F", 5), ("12,9,R F",), *later)


def played(state, *actions):
    rows = [Row(seq=0, action=START, state=GAME.dump_state(state))]
    for seq, (text, *dice) in enumerate(actions, 1):
        step = play(state, text, *dice)
        state = step.state
        rows.append(Row(seq=seq, action=text, events=tuple(dump(step.events)), state=GAME.dump_state(state)))
    return [Moment(GAME, state.scenario, row) for row in rows]


def test_the_log_joins_a_move_to_its_shot_and_gives_the_one_die():
    lines = PRESENTER.log(tail_attack()[1])
    assert [(line.who, line.text, list(line.dice), line.joins, line.tone) for line in lines] == [
        ("Interceptor A", "flew straight on", [], False, ""),
        ("Interceptor A", "fired at the bombers: 2 hits (return fire: 1 hit)", [5], True, "loud"),
        ("Interceptor A", "was hit and must go home", [], True, ""),
    ]
    assert lines[1].details == [
        "Its fire needed 4+ (+1 firing on bombers, +1 same pitch and heading).",
        "Enemy fire needed 5+ (+1 same pitch and heading).",
    ]


def test_a_flight_that_loses_its_move_gets_a_notice_with_the_reason():
    lines = PRESENTER.log(tail_attack(*ESCORTS_FLY_ON)[-1])
    assert [(line.who, line.text) for line in lines if line.tone == "notice"] == [
        ("Interceptor A", "went home, because it was hit or out of ammunition")
    ]


def test_a_shot_stays_on_the_map_until_its_targets_side_moves():
    moments = tail_attack(*ESCORTS_FLY_ON)
    assert [(shot.firer, shot.result, shot.label) for shot in PRESENTER.frame(moments[:3]).shots] == [
        ("Blue-A", "hit", "Guns 50% · rolled 5 · 2 hits · hit back"),
        ("Red-1", "hit", ""),
    ]
    assert not PRESENTER.frame(moments[:4]).shots


def test_a_flight_that_was_hit_leaves_its_trail_and_a_wreck_where_it_fought():
    moments = tail_attack(*ESCORTS_FLY_ON)
    fought = next(piece.place for piece in PRESENTER.frame(moments[:2]).pieces if piece.id == "Blue-A")
    frame = PRESENTER.frame(moments)
    assert [(wreck.piece, wreck.place) for wreck in frame.wrecks] == [("Blue-A", fought)]
    assert [trail.places[-1] for trail in frame.trails if trail.piece == "Blue-A"] == [fought]


def test_a_trail_has_a_place_for_each_of_the_last_four_turns():
    """Each flight moves one block of 1,000 yards a turn, which keeps it where it is on the board."""
    turn = [("9,3,L F",), ("12,9,R F",), *ESCORTS_FLY_ON]
    moments = played(position(["8,3,L F"]), *turn * 6)
    frame = PRESENTER.frame(moments[-1 - PRESENTER.memory(moments[0].scenario) :])
    [places] = [trail.places for trail in frame.trails if trail.piece == "Blue-A"]
    assert [place.east for place in places] == pytest.approx([914.4 * (8.5 + n) for n in range(2, 7)])


def test_a_sides_sheet_counts_its_flights_and_lists_what_they_have_suffered():
    sheets = PRESENTER.frame(tail_attack(*ESCORTS_FLY_ON)).sheets
    assert [(sheet.title, sheet.lines) for sheet in sheets] == [
        ("1 of 2 flights", ["Interceptor A: 1 hit taken, gone"]),
        ("2 of 2 flights", ["Bombers: 2 hits taken"]),
    ]


def test_a_tag_gives_height_range_and_aspect_from_the_mover():
    tags = {p.id: p.tag for p in PRESENTER.frame(played(position(["4,3,M F"], ["6,5,R B dive"]))).pieces}
    assert (tags["Red-A"].height, tags["Red-A"].figures) == ("+2", "2,000 ft above · speed 2–3")
    assert tags["Red-A"].bearing == "2 boxes ahead, near lane, oncoming"
    assert (tags["Blue-A"].height, tags["Red-1"].height) == ("", "±0")


def test_a_tail_attacker_is_drawn_behind_its_target():
    frame = PRESENTER.frame(tail_attack()[:2])
    xs = {each.id: frame.projection.point(each.place)[0] + each.offset[0] for each in frame.pieces}
    assert xs["Blue-A"] < xs["Red-1"]


def test_the_shift_slides_the_sky_and_every_flight_but_not_the_bombers():
    moments = tail_attack()
    drift = PRESENTER.animation(moments[2])[-1]
    assert set(drift.pieces) == {"sky", "Blue-A", "Blue-B", "Red-A", "Red-B"}
    before, after = (int(PRESENTER.frame(shown).extras.offset) for shown in (moments[:2], moments))
    assert before + drift.distance == after < before


def test_in_the_shift_the_bombers_fly_a_thousand_yards_east_and_the_flights_stay_where_they_are():
    moments = tail_attack()
    before, after = (
        {p.id: p.place for p in PRESENTER.frame(shown).pieces} for shown in (moments[:2], moments)
    )
    assert after["Red-1"].east - before["Red-1"].east == pytest.approx(914.4)
    assert after["Blue-A"] == pytest.approx(before["Blue-A"])


def test_the_debrief_accounts_for_hits_and_the_handicap():
    debrief = PRESENTER.debrief(tail_attack())
    assert [[points for points, _ in sheet.lines] for sheet in debrief.sheets] == [[2], [1, 1]]
    assert [(each.outcome, each.percent) for each in debrief.shots[0].odds if each.came_up] == [
        ("2 hits", "33.3%")
    ]


@pytest.mark.parametrize(
    "seating", [s for s in SEATINGS if (s.ruleset, s.label) == (GAME.slug, EXPLORER)], ids=str
)
def test_every_row_of_a_whole_game_can_be_drawn(seating):
    playout = playout_of(seating)
    moments = [Moment(GAME, playout.scenario, row) for row in playout.record().rows]
    for last, moment in enumerate(moments, 1):
        frame = PRESENTER.frame(moments[max(last - 8, 0) : last])
        assert len(frame.pieces) == sum(map(bool, moment.state.poses))
        assert PRESENTER.animation(moment) or not moment.row.action.endswith("level")
    for shown in (moments[:1], moments):
        debrief = PRESENTER.debrief(shown)
        assert [sum(p for p, _ in sheet.lines) for sheet in debrief.sheets] == list(
            GAME.scores(shown[-1].state)
        )
        assert "<path" in render_to_string(debrief.picture.template, {"drawing": debrief.picture.drawing})
