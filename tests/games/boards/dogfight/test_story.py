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


def tail_attack():
    """The rulebook's example, on a 5. Then the second flight moves, and the bombers fly on."""
    state = position(["4,3,M F"], handicap=1)
    rows = [Row(seq=0, action=START, state=GAME.dump_state(state))]
    for seq, (text, *dice) in enumerate((("6,3,M F", 5), ("12,9,R F",)), 1):
        step = play(state, text, *dice)
        state = step.state
        rows.append(Row(seq=seq, action=text, events=tuple(dump(step.events)), state=GAME.dump_state(state)))
    return [Moment(GAME, state.scenario, row) for row in rows]


def test_the_log_gives_the_one_die_with_each_sides_modifier():
    assert [
        (line.who, line.text, list(line.dice), line.after_dice) for line in PRESENTER.log(tail_attack()[1])
    ] == [
        ("Interceptor A", "flies to M6 middle, level", [], ""),
        ("Interceptor A", "fires at Bomber 1", [5], "+2: 2 hits"),
        ("Bomber 1", "fires back on the same roll", [], "+1: 1 hit"),
        ("Interceptor A", "is damaged, and must go home", [], ""),
    ]


def test_a_tail_attacker_is_drawn_behind_its_target():
    frame = PRESENTER.frame(tail_attack()[:2])
    xs = {each.id: frame.projection.point(each.place)[0] + each.offset[0] for each in frame.pieces}
    assert xs["Blue-A"] < xs["Red-1"]


def test_the_shift_slides_the_sky_and_every_flight_but_not_the_bombers():
    moments = tail_attack()
    slides = {step.piece: step.via[-1] for step in PRESENTER.animation(moments[2])[-1].steps}
    assert set(slides) == {"sky", "Blue-A", "Blue-B", "Red-A", "Red-B"}
    before, after = (int(PRESENTER.frame(shown).extras.offset) for shown in (moments[:2], moments))
    assert slides["sky"][0] == after < before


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
