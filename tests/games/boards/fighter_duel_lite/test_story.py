"""The log, the animation and the debrief, on the rulebook's Figure 4."""

from games.boards.contract import Moment
from games.boards.contract.animation import Burst, Call, Fly, Tracer
from games.boards.fighter_duel_lite import wording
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
    assert (lines[0].who, lines[0].text) == ("Blue wing", "climbed to mid, flew right, turned right")
    assert lines[0].details[0].startswith("Energy 5 → 1")
    assert [f"{line.who} {line.text}" for line in lines if line.tone == "loud"][:3] == [
        "Red wing knocked out Blue wing at 60°: 2 points",
        "Blue lead hit Red wing from behind: 1 point",
        "Red wing withdrew from the fight: 1 point to the Blues",
    ]


def test_an_attack_joins_the_line_of_its_move():
    assert [line.joins for line in PRESENTER.log(moments()[4])] == [False, True]


def test_a_shot_stays_until_its_targets_flight_has_flown_again():
    def labels(last):
        return [shot.label for shot in PRESENTER.frame(moments()[: last + 1]).shots if shot.result]

    assert labels(3) == []
    assert labels(4) == labels(6) == ["Knocked out · 2 points"]
    assert labels(8) == ["Hit from behind · 1 point"]


def test_a_wreck_keeps_its_name_and_its_trail():
    frame = PRESENTER.frame(moments()[:5])
    assert [wreck.label for wreck in frame.wrecks] == ["Wreck of Blue wing"]
    assert "B2" in [trail.piece for trail in frame.trails]


def test_tags_are_relative_to_the_fighter_that_is_to_fly():
    tags = {piece.id: piece.tag for piece in PRESENTER.frame(moments()[:2]).pieces}
    assert (tags["B1"].height, tags["B2"].height, tags["R2"].height) == ("", "+1", "±0")
    assert tags["R2"].bearing == "3 hexes at 3 o’clock, heading 60° right"


def test_a_fighter_is_named_for_its_type_without_the_type_number():
    assert wording.name(RULES.scenarios()["the-merge"], "B2") == "Mustang wing"
    assert wording.name(RULES.scenarios()["the-merge"], "R1") == "Fw 190D lead"


def test_an_attack_is_flown_and_then_fired():
    assert list(map(type, PRESENTER.animation(moments()[4]))) == [Fly, Tracer, Burst, Call]


def test_the_debrief_accounts_for_the_two_all_draw():
    sheets = PRESENTER.debrief(moments()).sheets
    assert [[points for points, _ in sheet.lines] for sheet in sheets] == [[1, 1], [2]]
    assert [sheet.total for sheet in sheets] == [2, 2]
