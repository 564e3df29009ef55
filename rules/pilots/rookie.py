"""The `rookie` pilot, which looks one move ahead on the ruleset's own evaluation."""

from random import Random
from typing import Any

from rules.core.contract import AnyRuleset, Choice
from rules.pilots.chances import Move, outcomes


def rookie(ruleset: AnyRuleset, state: Any, random: Random) -> Choice[Any]:
    decision, seed = ruleset.decision(state), random.getrandbits(32)
    assert decision is not None
    sign, moves = -1 if decision.side else 1, list(ruleset.moves(state))
    random.shuffle(moves)

    def worth(move: Move) -> float:
        leads_to = outcomes(ruleset, state, move, seed)
        return sign * sum([chance * ruleset.evaluate(after) for chance, after in leads_to])

    best = max(moves, key=worth) if len(moves) > 1 else moves[0]
    return Choice(best[0], then=best[1:])
