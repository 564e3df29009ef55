"""Playing supposed moves. They use scripted dice, and never read a game's secret or anyone's orders."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from games.boards.registry import presenter_for
from games.planning.courses import Act, Course, Move
from games.play.actions.moves import JOINER, actions_in
from games.play.actions.plans import checked_plans
from games.play.models import Game
from games.play.refusals import Illegal
from games.play.store.rows import row_at
from rules.core.contract import IllegalAction, UnreadableAction
from rules.core.lines import MOST_ACTIONS, Line, Scripted, play_line
from rules.core.rolls import Rolls

Wishes = Sequence[tuple[str, str]]
"""The outcomes that a player has chosen, each after the name of its roll."""


def next_move(game: Game, course: Course, text: str, then: Mapping[str, str], wishes: Wishes = ()) -> Move:
    """Play a move at the end of a course, as `act` would in the real game, or raise `Illegal`.

    Each roll has the outcome that is wished for it, or else its likeliest.
    """
    ruleset, unmet, acts = game.ruleset, list(wishes), list[Act]()
    row = course.acts[-1].row if course.moves else row_at(game, course.start)
    state, room = ruleset.load_state(row.state, game.scenario), MOST_ACTIONS - len(course.acts)

    def wish(what: str) -> str | None:
        index = next((index for index, (name, _) in enumerate(unmet) if name == what), None)
        return None if index is None else unmet.pop(index)[1]

    def play(state: Any, action: Any) -> Any:
        if not ruleset.decision(state):
            raise Illegal("The game is over at this point of the line.")
        if len(acts) >= room:
            raise Illegal(f"A line can have at most {MOST_ACTIONS} actions.")
        faces, rolls = Rolls(ruleset, state, action, presenter_for(game.ruleset_slug).rolls).choose(wish)
        [played] = play_line(ruleset, state, Line(0, (Scripted(ruleset.format_action(action), faces),)))
        acts.append(Act(played.row, tuple(rolls)))
        return played.step.state

    try:
        *first, last = map(ruleset.parse_action, actions_in(text) or [""])
        for action in first:
            state = play(state, action)
        plans = checked_plans(ruleset, state, last, then)
        state = play(state, last)
        for sequel in [sequel for fork, sequel in plans if fork == state][:1]:
            state = play(state, sequel)
        # These are the actions that the real table plays unasked for a seat that has given no orders.
        while ruleset.decision(state) and (action := ruleset.standing_action(state, {})) is not None:
            state = play(state, action)
    except UnreadableAction as error:
        raise Illegal(str(error), "notation") from error
    except IllegalAction as error:
        raise Illegal(error.why, error.rule) from error
    return Move(_new_key(), tuple(acts), text, {name: plan for name, plan in then.items() if plan.strip()})


def course_of(game: Game, line: Line) -> Course:
    """Play out a line whose dice are given, or raise `InvalidData`. Each aircraft's turn becomes a move."""
    ruleset, presenter = game.ruleset, presenter_for(game.ruleset_slug)
    state = ruleset.load_state(row_at(game, line.start).state, game.scenario)
    runs: list[list[Act]] = []
    mover = None
    for each, script in zip(play_line(ruleset, state, line), line.actions, strict=True):
        seat, actor = each.row.seat, presenter.commentator.actor(each.before, each.action)
        # An action that is for no one aircraft, such as confirming, stays with its seat's last move.
        if not mover or seat != mover[0] or actor not in (None, mover[1]):
            runs.append([])
            mover = seat, actor
        rolls = Rolls(ruleset, each.before, each.action, presenter.rolls).weigh(script.dice)
        runs[-1].append(Act(each.row, tuple(rolls)))
    moves = (Move(_new_key(), tuple(run), JOINER.join(act.row.action for act in run)) for run in runs)
    return Course(line.start, tuple(moves))


def _new_key() -> str:
    return secrets.token_hex(5)
