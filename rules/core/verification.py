"""Checks that a record is a game that the rules and its dice would really have produced."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import astuple

from rules.core.abilities import abilities_of
from rules.core.contract import AnyRuleset, Event, IllegalAction, InvalidData, Step, UnreadableAction
from rules.core.data import dump
from rules.core.dice import CommittedDice, Dice, NotedDice, ScriptedDice, ScriptMismatch, commitment
from rules.core.records import ENDED, RESIGN, UNDO, Record, Row, undo_target


class BadRecord(InvalidData):
    """The record can be read, but it is not what the rules or its secret give."""


def verify(record: Record, ruleset: AnyRuleset) -> None:
    """Rerun a record that `read_record` would accept. Raises `BadRecord` for its first bad row."""
    scenario = ruleset.load_scenario(record.scenario)
    secret_dice = None if record.secret is None else _secret_dice(record)
    states: list[Any] = []
    # This lists each row, or for an undo the row that it restores, so no chain of undos is followed twice.
    standing: list[Row] = []
    for row in record.rows:
        if secret_dice:
            _check_rolls(row, secret_dice)
        if states and (fault := _fault_in_turn(ruleset, scenario, row, states[-1], standing)):
            raise _bad_row(row, fault)
        states.append(_state_after(record, ruleset, scenario, row, states))
        standing.append(row if row.restores is None else standing[row.restores])
    _check_ending(record, ruleset, scenario, states[-1])


def check_dice(record: Record) -> int:
    """Check every roll against the secret and return the count. A bad roll or no secret is a `BadRecord`."""
    dice = _secret_dice(record)
    for row in record.rows:
        _check_rolls(row, dice)
    return dice.rolled


def _bad_row(row: Row, cause: str) -> BadRecord:
    return BadRecord(f"Bad action in row {row.seq}, {row.action!r}: {cause}")


def _secret_dice(record: Record) -> CommittedDice:
    if record.secret is None:
        raise BadRecord("The record has no secret, so its dice cannot be checked")
    if commitment(record.secret) != record.commitment:
        raise BadRecord("The SHA-256 of the record's secret is not its commitment")
    return CommittedDice(record.secret)


def _check_rolls(row: Row, dice: CommittedDice) -> None:
    for sides, face in row.dice:
        number = dice.rolled
        if (due := dice.roll(sides)) != face:
            raise _bad_row(row, f"roll {number} shows {face}, but the secret gives {due} on a D{sides}")


def _fault_in_turn(
    ruleset: AnyRuleset, scenario: Any, row: Row, state: Any, standing: list[Row]
) -> str | None:
    """Return why the row's seat could not have acted at all in this state, if it could not."""
    decision = ruleset.decision(state)
    if decision is None or standing[-1].action in (RESIGN, ENDED):
        return "the game was already over"
    if row.action == ENDED:
        return None
    if row.action == RESIGN:
        known = row.seat in [seat.key for seat in ruleset.seats(scenario)]
        return None if known else "it does not say which seat resigned"
    if row.seat != decision.seat:
        return f"seat {decision.seat} was to decide, not {row.seat}"
    if row.action == UNDO:
        target = undo_target(standing[-1], standing.__getitem__, decision.seat)
        if target is None:
            return f"seat {row.seat} had nothing that it could take back"
        if row.restores != target:
            return f"it should restore row {target}, not row {row.restores}"
    return None


def _state_after(record: Record, ruleset: AnyRuleset, scenario: Any, row: Row, states: list[Any]) -> Any:
    """Return a row's state if today's rules or an earlier edition give it, or else raise today's error."""
    errors = []
    for edition in (ruleset, *abilities_of(ruleset).earlier_editions()):
        try:
            step = _rerun(record, edition, scenario, row, states)
            _compare(edition, scenario, row, step)
        except (IllegalAction, UnreadableAction, ScriptMismatch, InvalidData) as error:
            errors.append(error)
        else:
            return step.state
    raise _bad_row(row, str(errors[0])) from errors[0]


def _rerun(record: Record, ruleset: AnyRuleset, scenario: Any, row: Row, states: list[Any]) -> Step[Any]:
    """Replay a row, given the states of the rows before it, and return the state and events that it gives."""
    if not states:
        if not record.forked:
            return _with_dice_of(row, lambda dice: ruleset.setup(scenario, dice))
        copied = Step(ruleset.load_state(row.state, scenario), ruleset.load_events(row.events, scenario))
        return _with_dice_of(row, lambda _: copied)
    state = states[-1 if row.restores is None else row.restores]
    if row.action in (UNDO, RESIGN, ENDED):
        return _with_dice_of(row, lambda _: Step(state, ()))
    action, events = ruleset.parse_action(row.action), ruleset.load_events(row.events, scenario)
    return _with_dice_of(row, lambda dice: apply_again(ruleset, state, action, dice, events))


def apply_again(
    ruleset: AnyRuleset, state: Any, action: Any, dice: Dice, events: Sequence[Event]
) -> Step[Any]:
    """Play a recorded action with the standing orders that its recorded events show."""
    abilities = abilities_of(ruleset)
    return abilities.apply_under_orders(state, action, dice, abilities.orders_obeyed(state, events))


def _with_dice_of(row: Row, play: Callable[[Dice], Step[Any]]) -> Step[Any]:
    dice = NotedDice(ScriptedDice(*[face for _, face in row.dice]))
    step = play(dice)
    if tuple(dice.rolls) != row.dice:
        rolled, noted = (" ".join(f"D{sides}" for sides, _ in rolls[:40]) for rolls in (dice.rolls, row.dice))
        raise BadRecord(f"the rules roll {rolled or 'nothing'}, but the record has {noted}")
    return step


def _compare(ruleset: AnyRuleset, scenario: Any, row: Row, step: Step[Any]) -> None:
    # Loading first lets an old record omit a field that has since been added with a default.
    state = ruleset.dump_state(ruleset.load_state(row.state, scenario))
    events = dump(ruleset.load_events(row.events, scenario))
    _require_equal("events", events, dump(step.events))
    _require_equal("state", state, ruleset.dump_state(step.state))


def _require_equal(path: str, noted: Any, due: Any) -> None:
    """Raise `BadRecord` if two values differ, naming the innermost field that does."""
    if noted == due:
        return
    if isinstance(noted, dict) and isinstance(due, dict):
        for key in due | noted:
            _require_equal(f"{path}.{key}", noted.get(key), due.get(key))
    if isinstance(noted, list) and isinstance(due, list):
        for index, pair in enumerate(zip(noted, due, strict=False)):
            _require_equal(f"{path}[{index}]", *pair)
        raise BadRecord(f"`{path}` has length {len(noted)}, but the rules give {len(due)}")
    raise BadRecord(f"`{path}` is {noted!r:.80}, but the rules give {due!r:.80}")


def _check_ending(record: Record, ruleset: AnyRuleset, scenario: Any, state: Any) -> None:
    last, ending, scores = record.rows[-1], record.ending, ruleset.scores(state)
    if result := ruleset.result(state):
        due = (result.winner, result.scores, "rules")
    elif last.action == RESIGN:
        side = next(seat.side for seat in ruleset.seats(scenario) if seat.key == last.seat)
        due = (1 - side, scores, "resign")
    elif ending is None:
        if last.action == ENDED:
            raise BadRecord(f"Bad ending after row {last.seq}: the game ended, but the record says not how")
        return
    elif ending.reason in ("rules", "resign"):
        raise BadRecord(f"Bad ending after row {last.seq}: it says {ending.reason!r}, but the game goes on")
    else:
        # Who won on time or by a ruling is the site's word: nothing in the rows can bear it out.
        due = (ending.winner, scores, ending.reason)
    if ending is None or astuple(ending) != due:
        noted = _describe(*astuple(ending)) if ending else "none"
        raise BadRecord(
            f"Bad ending after row {last.seq}: the record has {noted}, but the rows give {_describe(*due)}"
        )


def _describe(winner: int | None, scores: tuple[float, float], reason: str) -> str:
    outcome = "a draw" if winner is None else f"a win for side {winner}"
    return f"{outcome} at {scores[0]:g} to {scores[1]:g} ({reason})"
