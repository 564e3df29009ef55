"""The solitaire pilot's two decisions in an activation. Nothing is remembered between them."""

from collections.abc import Callable
from random import Random

from rules.core.contract import AnyRuleset, Choice
from rules.jet_duel.actions import Action, Fire, Leave
from rules.jet_duel.arcs import in_frontal_arc
from rules.jet_duel.book import reasons
from rules.jet_duel.book.combat import best_shot, is_evading
from rules.jet_duel.book.opponent import opponents
from rules.jet_duel.book.plans import Plan, attacking, open_routes, plans_against
from rules.jet_duel.book.sifting import Opponent
from rules.jet_duel.book.speed import throttle_for
from rules.jet_duel.book.substitute import safer_flight
from rules.jet_duel.firing import shots
from rules.jet_duel.launching import guidance_bar
from rules.jet_duel.state import Jet, Move, State


def choose(ruleset: AnyRuleset, state: State, random: Random) -> Choice[Action]:
    """Choose the active jet's action by the solitaire system."""
    return choice_for(state, random)


def choice_for(state: State, random: Random) -> Choice[Action]:
    return _fire(state, state.move) if state.move else _fly(state, random)


def _fly(state: State, random: Random) -> Choice[Action]:
    jet, legal = state.mover, open_routes(state)
    if not legal:
        return Choice(Leave(), ("Edge: too near to turn away, so leaves the fight",))
    foreseen: dict[int, list[Plan]] = {}

    def plans_for(opponent: Opponent) -> list[Plan]:
        key = opponent.id if isinstance(opponent, Jet) else 0
        if key not in foreseen:
            foreseen[key] = plans_against(state, opponent, legal)
        return foreseen[key]

    def would_attack(enemy: Jet) -> bool:
        ahead = in_frontal_arc(jet.hex, jet.heading, enemy.hex)
        return ahead and bool(attacking(state, enemy, plans_for(enemy)))

    verdict = opponents(state, would_attack)
    tied = len(verdict.best) > 1
    opponent = random.choice(verdict.best) if tied else verdict.best[0]
    plans = plans_for(opponent)
    # Ties must fall in a way that delivers the attack which OP4 promises.
    wanted = (attacking(state, opponent, plans) if len(plans) > 1 else []) or plans
    plan, (altitude_tie, flight_tie, heading_tie) = _break_ties(plans, wanted, random)

    lines = (
        reasons.opponent_line(opponent, verdict.codes, reasons.AT_RANDOM if tied else ""),
        reasons.altitude_line(jet, opponent, plan, altitude_tie),
    )
    if not jet.solitaire and (safer := safer_flight(state, plan, legal)):
        kept = lines if safer.vertical is plan.fly.vertical else lines[:1]
        return Choice(safer, (*kept, "Edge: steers for open sky to stay in the fight"))
    flight = reasons.flight_line(jet, opponent, plan, flight_tie)
    return Choice(plan.fly, (*lines, flight, reasons.heading_line(jet, opponent, plan, heading_tie)))


def _break_ties(plans: list[Plan], wanted: list[Plan], random: Random) -> tuple[Plan, list[str]]:
    """Pick one of the `wanted` plans, and return it with a note on how each stage's tie was broken.

    The stages are altitude, path and turn, and a tie is broken at random at each stage.
    """
    stages: tuple[Callable[[Plan], object], ...] = (
        lambda plan: plan.fly.vertical,
        lambda plan: plan.fly.path,
        lambda plan: plan.fly.turn,
    )
    ties = []
    for stage in stages:
        options = list(dict.fromkeys(map(stage, wanted)))
        if len(options) > 1:
            chosen, tie = random.choice(options), reasons.AT_RANDOM
        else:
            chosen, tie = options[0], reasons.FOR_THE_SHOT if len(set(map(stage, plans))) > 1 else ""
        plans, wanted = ([plan for plan in each if stage(plan) == chosen] for each in (plans, wanted))
        ties.append(tie)
    return wanted[0], ties


def _fire(state: State, move: Move) -> Choice[Action]:
    jet = state.mover
    throttle, why = throttle_for(state, jet, move)
    aim, evading = best_shot(state, jet, move), is_evading(state, jet)
    can_guide = not guidance_bar(state, jet, move)
    guides = can_guide and not evading
    lines = [f"Speed: {why}"]
    if aim or guides:
        lines.append(reasons.combat_line(aim, guides))
    elif (passed_up := shots(state, jet, move)) or can_guide:
        lines.append(reasons.holding_line(passed_up, evading))
    return Choice(Fire(throttle, aim.shot if aim else None, guides), tuple(lines))
