"""The log, the animation and the debrief, on the rulebook's Figure 4."""

from games.boards.contract import Moment
from games.boards.contract.animation import Burst, Call, Fly, Tracer
from games.boards.registry import presenter_for
from rules.core.data import dump
from rules.core.records import START, Row
from tests.rules.fighter_duel_lite.positions import RULES, position, step

PRESENTER = presenter_for(RULES.slug)
FIGURE_4 = (
    *("B2 climb AR right", "B1 level RR right", "confirm"),
    *("R2 climb AA", "R1 level AA", "confirm"),
    *("B1 climb RR right", "confirm"),
    *("R2 leave", "R1 level AA", "confirm"),
)


def moments():
    state = position(("-4,-5 0 NW 9*", "-1,-7 0 NE 5"), ("4,6 2 W 3", "-1,-6 0 NE 4"))
    rows = [Row(seq=0, action=START, state=RULES.dump_state(state))]
    for seq, text in enumerate(FIGURE_4, 1):
        played = step(state, text)
        state = played.state
        rows.append(
            Row(seq=seq, action=text, events=tuple(dump(played.events)), state=RULES.dump_state(state))
        )
    return [Moment(RULES, state.scenario, row) for row in rows]


def test_the_log_tells_each_move_and_each_score():
    lines = [line for moment in moments() for line in PRESENTER.log(moment)]
    assert (lines[0].who, lines[0].text) == ("B2", "climbs to mid, flies right, turns right")
    assert lines[0].details[0].startswith("Energy 5 → 1")
    assert [f"{line.who} {line.text}" for line in lines if line.tone == "loud"][:3] == [
        "R2 damages B2 at 60°: 2 points",
        "B1 engages R2: 1 point",
        "R2 breaks off and leaves the fight: 1 point to Blue",
    ]


def test_an_attack_is_flown_and_then_fired():
    assert list(map(type, PRESENTER.animation(moments()[4]))) == [Fly, Tracer, Burst, Call]


def test_the_debrief_accounts_for_the_two_all_draw():
    sheets = PRESENTER.debrief(moments()).sheets
    assert [[points for points, _ in sheet.lines] for sheet in sheets] == [[1, 1], [2]]
    assert [sheet.total for sheet in sheets] == [2, 2]
