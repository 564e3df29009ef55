import hashlib
import hmac
from random import Random

import pytest
from msgspec.structs import replace

from rules.core.contract import Decision, IllegalAction, Result, Seat, Step, UnreadableAction
from rules.core.dice import CommittedDice
from rules.core.records import RESIGN, START, UNDO, Ending, Record, Row
from rules.core.verification import BadRecord, check_dice, verify
from rules.pilots.at_random import at_random
from rules.registry import ruleset_named
from rules.simulation import play_out, record_of

SECRET = "correct horse"
COMMITMENT = hashlib.sha256(SECRET.encode()).hexdigest()


class Race:
    """Side 0 starts with a D6. A step scores 1, a roll scores a D6 and passes the turn, and 10 wins."""

    def load_scenario(self, data):
        return data

    def seats(self, scenario):
        return [Seat("a", 0, "A"), Seat("b", 1, "B")]

    def setup(self, scenario, dice):
        return Step(position(dice.roll(6), 0, "a"), ())

    def decision(self, state):
        return None if self.result(state) else Decision(state["turn"], "ab".index(state["turn"]), "move")

    def apply(self, state, action, dice):
        seat = state["turn"]
        if action == "cheat":
            raise IllegalAction("That is cheating.", "fair-play")
        if action == "step":
            return Step(state | {seat: state[seat] + 1}, ())
        return Step(state | {seat: state[seat] + dice.roll(6), "turn": "b" if seat == "a" else "a"}, ())

    def scores(self, state):
        return state["a"], state["b"]

    def result(self, state):
        return Result.from_scores(self.scores(state)) if max(self.scores(state)) >= 10 else None

    def parse_action(self, text):
        if text not in ("step", "roll", "cheat"):
            raise UnreadableAction("That is not an action.")
        return text

    def dump_state(self, state):
        return state

    def load_state(self, data, scenario):
        return data

    def load_events(self, data, scenario):
        return tuple(data)


def position(a, b, turn):
    return {"a": a, "b": b, "turn": turn}


ROWS = (
    Row(seq=0, action=START, dice=((6, 4),), state=position(4, 0, "a")),
    Row(seq=1, seat="a", action="step", state=position(5, 0, "a")),
    Row(seq=2, seat="a", action="step", state=position(6, 0, "a")),
    Row(seq=3, seat="a", action=UNDO, restores=1, state=position(5, 0, "a")),
    Row(seq=4, seat="a", action=UNDO, restores=0, state=position(4, 0, "a")),
    Row(seq=5, seat="a", action="roll", dice=((6, 2),), state=position(6, 0, "b")),
    Row(seq=6, seat="b", action="roll", dice=((6, 3),), state=position(6, 3, "a")),
    Row(seq=7, seat="a", action="roll", dice=((6, 5),), state=position(11, 3, "b")),
)
WON = Record(ruleset="race", scenario={}, rows=ROWS, ending=Ending(0, (11, 3), "rules"))
UNFINISHED = replace(WON, rows=ROWS[:7], ending=None)
RESIGNED = replace(
    WON,
    rows=(*ROWS[:6], Row(seq=6, seat="a", action=RESIGN, state=position(6, 0, "b"))),
    ending=Ending(1, (6, 0), "resign"),
)
FORK = replace(
    UNFINISHED, forked=True, rows=(Row(seq=0, action=START, state=position(4, 0, "a")), *ROWS[1:7])
)


def changed(record, seq, /, **fields):
    return replace(
        record, rows=tuple(replace(row, **fields) if row.seq == seq else row for row in record.rows)
    )


def refusal_of(record, ruleset=None):
    try:
        verify(record, ruleset or Race())
    except BadRecord as error:
        return str(error)
    return None


@pytest.mark.parametrize(
    "record",
    [
        pytest.param(WON, id="won, after two undos"),
        pytest.param(UNFINISHED, id="unfinished"),
        pytest.param(replace(UNFINISHED, commitment=COMMITMENT), id="secret not yet revealed"),
        pytest.param(RESIGNED, id="resigned out of turn, while ahead"),
        pytest.param(replace(UNFINISHED, ending=Ending(1, (6, 3), "time")), id="lost on time"),
        pytest.param(FORK, id="forked"),
    ],
)
def test_an_honest_record_verifies(record):
    assert refusal_of(record) is None


@pytest.mark.parametrize(
    ("seq", "fields", "cause"),
    [
        (0, {"state": position(5, 0, "a")}, "`state.a` is 5, but the rules give 4"),
        (1, {"action": "cheat"}, "That is cheating."),
        (1, {"action": "hop"}, "That is not an action."),
        (1, {"seat": "b"}, "seat a was to decide, not b"),
        (1, {"dice": ((6, 1),)}, "the rules roll nothing, but the record has D6"),
        (1, {"events": ({"event": "Cheered"},)}, "`events` has length 1, but the rules give 0"),
        (3, {"restores": 0, "state": position(4, 0, "a")}, "it should restore row 1, not row 0"),
        (3, {"state": position(6, 0, "a")}, "`state.a` is 6, but the rules give 5"),
        (3, {"seat": "b"}, "seat a was to decide, not b"),
        (5, {"dice": ()}, "a D6 is needed, but no rolls are left"),
        (5, {"dice": ((10, 2),)}, "the rules roll D6, but the record has D10"),
        (5, {"dice": ((6, 6),)}, "`state.a` is 6, but the rules give 10"),
        (6, {"action": UNDO, "restores": 4, "dice": ()}, "seat b had nothing that it could take back"),
        (6, {"action": RESIGN, "dice": ()}, "`state.b` is 3, but the rules give 0"),
        (6, {"action": RESIGN, "seat": None}, "it does not say which seat resigned"),
    ],
)
def test_a_bad_row_is_named_with_its_action_and_the_cause(seq, fields, cause):
    record = changed(WON, seq, **fields)
    assert refusal_of(record) == f"Bad action in row {seq}, {record.rows[seq].action!r}: {cause}"


def test_the_first_of_several_bad_rows_is_named():
    assert "row 2," in refusal_of(changed(changed(WON, 6, seat="a"), 2, seat="b"))


@pytest.mark.parametrize("record", [WON, RESIGNED])
def test_nothing_follows_the_end(record):
    extra = Row(seq=len(record.rows), seat="b", action=RESIGN, state=record.rows[-1].state)
    assert "already over" in refusal_of(replace(record, rows=(*record.rows, extra)))


def test_a_copied_position_is_bad_unless_the_record_says_it_is_a_fork():
    assert "row 0," in refusal_of(replace(FORK, forked=False))


@pytest.mark.parametrize(
    ("record", "ending"),
    [
        (WON, None),
        (WON, Ending(1, (11, 3), "rules")),
        (WON, Ending(0, (12, 3), "rules")),
        (WON, Ending(0, (11, 3), "time")),
        (RESIGNED, None),
        (RESIGNED, Ending(0, (6, 0), "resign")),
        (RESIGNED, Ending(1, (0, 6), "resign")),
        (UNFINISHED, Ending(0, (6, 3), "rules")),
        (UNFINISHED, Ending(0, (6, 3), "resign")),
        (UNFINISHED, Ending(0, (9, 3), "time")),
    ],
)
def test_an_ending_that_the_rows_do_not_give_is_bad(record, ending):
    assert refusal_of(replace(record, ending=ending)).startswith(
        f"Bad ending after row {len(record.rows) - 1}"
    )


@pytest.fixture(scope="module")
def committed():
    ruleset = ruleset_named("jet-duel")
    scenario = ruleset.scenarios()["mirror"]
    pilots = {seat.key: at_random for seat in ruleset.seats(scenario)}
    game = list(play_out(ruleset, scenario, pilots, CommittedDice(SECRET), Random(0)))
    return replace(record_of(ruleset, scenario, {}, game), commitment=COMMITMENT, secret=SECRET)


def test_every_roll_of_a_real_game_follows_the_published_formula(committed):
    rolls = [roll for row in committed.rows for roll in row.dice]
    for number, (sides, face) in enumerate(rolls):
        assert face == 1 + int(hmac.new(SECRET.encode(), b"%d" % number, "sha256").hexdigest(), 16) % sides
    assert check_dice(committed) == len(rolls) > 10
    assert refusal_of(committed, ruleset_named("jet-duel")) is None


def test_a_roll_that_the_secret_does_not_give_is_named(committed):
    row = [row for row in committed.rows if row.dice][-1]
    (sides, face), *rest = row.dice
    number = sum(len(earlier.dice) for earlier in committed.rows[: row.seq])
    with pytest.raises(BadRecord, match=rf"row {row.seq},.*roll {number} shows .* the secret gives {face} "):
        check_dice(changed(committed, row.seq, dice=((sides, face % sides + 1), *rest)))


def test_dice_that_fit_the_rules_but_not_the_secret_are_bad():
    assert "but the secret gives" in refusal_of(replace(WON, commitment=COMMITMENT, secret=SECRET))


@pytest.mark.parametrize("fields", [{"secret": "another"}, {"commitment": None}])
def test_a_secret_must_match_its_commitment(committed, fields):
    record = replace(committed, **fields)
    assert "not its commitment" in refusal_of(record, ruleset_named("jet-duel"))
    with pytest.raises(BadRecord, match="not its commitment"):
        check_dice(record)


def test_dice_cannot_be_checked_without_the_secret(committed):
    with pytest.raises(BadRecord, match="no secret"):
        check_dice(replace(committed, secret=None))
