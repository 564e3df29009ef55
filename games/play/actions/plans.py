"""The actions that a player chooses in advance, one for each outcome of a move's dice."""

from collections.abc import Mapping
from typing import Any

from games.play.refusals import Illegal
from rules.core.abilities import abilities_of
from rules.core.contract import AnyRuleset, IllegalAction, UnreadableAction
from rules.core.dice import SeededDice

MAX_PLAN_LENGTH = 200


def checked_plans(
    ruleset: AnyRuleset, state: Any, action: Any, then: Mapping[str, str]
) -> list[tuple[Any, Any]]:
    """Return each planned action, after the state in which to play it. An empty text is no plan.

    Every plan is checked before the roll, since a refusal that depended on the dice would reveal them.
    """
    texts = {outcome: text.strip() for outcome, text in then.items() if text.strip()}
    forks = abilities_of(ruleset).forks(state, action) if texts else {}
    plans = []
    for outcome, text in texts.items():
        if outcome not in forks:
            allowed = f"only for {' and '.join(map(repr, forks))}" if forks else "for no outcome"
            raise Illegal(
                f"This move can have a plan {allowed}, but has one for {outcome[:40]!r}.", "notation"
            )
        if len(text) > MAX_PLAN_LENGTH:
            raise Illegal(f"A plan can have at most {MAX_PLAN_LENGTH} characters.", "notation")
        try:
            sequel = ruleset.parse_action(text)
            ruleset.apply(forks[outcome], sequel, SeededDice(0))
        except UnreadableAction as error:
            raise Illegal(f"The plan for {outcome!r} cannot be read: {error}", "notation") from error
        except IllegalAction as error:
            raise Illegal(f"The plan for {outcome!r} is not allowed: {error.why}", error.rule) from error
        plans.append((forks[outcome], sequel))
    return plans
