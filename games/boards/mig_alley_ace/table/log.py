"""Turns the events of a row into lines of the log. Plain straight flight is left to the map."""

from collections.abc import Sequence

from games.boards.contract import SIDE_COLOURS, LogLine, Moment
from games.boards.mig_alley_ace import wording
from games.boards.phrases import counted, itemised
from rules.core.contract import Event
from rules.core.hexes import COMPASS
from rules.mig_alley_ace import events, fires
from rules.mig_alley_ace.damage import EJECTS_ON
from rules.mig_alley_ace.events import Critical
from rules.mig_alley_ace.manoeuvres import STRAIGHT_ON
from rules.mig_alley_ace.scenario import Scenario
from rules.mig_alley_ace.state import Manoeuvre, State

CRITICALS = {
    Critical.MINOR: "nothing vital",
    Critical.PILOT: "the pilot",
    Critical.STRUCTURE: "the structure",
    Critical.ENGINE: "the engine",
    Critical.FIRE: "fire",
    Critical.MAJOR: "major damage",
}
BENDS = frozenset(Manoeuvre) - {Manoeuvre.STRAIGHT}
FIRES = {"out": "puts out its fire", "burns": "burns on", "spreads": "burns, and the fire spreads"}


def log(moment: Moment[Scenario, State]) -> list[LogLine]:
    state = moment.state
    return [line for event in moment.events if (line := _flying(state, event) or _fighting(state, event))]


def _about(
    state: State,
    number: int,
    text: str,
    rule: str,
    tone: str = "",
    *,
    dice: Sequence[int | None] = (),
    outcome: str = "",
    detail: str = "",
) -> LogLine:
    plane, rolled = state.plane(number), [die for die in dice if die]
    return LogLine(text, plane.name, plane.side, rolled, outcome, [detail] if detail else [], rule, tone)


def _as_ordered(text: str, order: str) -> str:
    return f"{text}, by standing order" if order else text


def _flying(state: State, event: Event) -> LogLine | None:
    match event:
        case events.ImpulseBegan(turn, 0):
            return LogLine(f"Turn {turn}", tone="heading")
        case events.InitiativeRolled(dice, modifiers, winner):
            details = [
                f"{side}: {itemised(each)}." for side, each in zip(SIDE_COLOURS, modifiers, strict=True)
            ]
            outcome = "tied" if winner is None else f"{SIDE_COLOURS[winner]} has it"
            return LogLine("Initiative", dice=dice, after_dice=outcome, details=details, rule="initiative")
        case events.InitiativePassed(side, done, order):
            text = _as_ordered("passes the initiative", order) if done else "will pass the initiative"
            return LogLine(text, SIDE_COLOURS[side], side, rule="initiative", tone="" if done else "quiet")
        case events.SpeedSet(n, before, speed, leaving):
            text = f"{'keeps' if speed == before else 'sets'} speed {speed}"
            text += " and will try to break off" * leaving
            return _about(state, n, text, "speed", "quiet")
        case events.BreakOffTried(n, dice, modifiers, made):
            detail = f"The first die must beat the second: {itemised(modifiers)}."
            text = "breaks off" if made else "fails to break off"
            return _about(state, n, text, "break-off", "loud", dice=dice, detail=detail)
        case events.Marked(n, marker, tailing) if marker != STRAIGHT_ON:
            detail = "It is tailing, so it marks last." * tailing
            return _about(state, n, f"marks {wording.marker(marker)}", "manoeuvres", "quiet", detail=detail)
        case events.Moved(n, climbed=climbed, completed=done) if climbed or done in BENDS:
            what = "climbs" if climbed > 0 else "dives"
            if done in BENDS:
                what = f"completes a {wording.MANOEUVRES[done]}"
            text = f"{what}: heading {COMPASS[event.facing]}, altitude {event.altitude}, speed {event.speed}"
            return _about(state, n, text, "climbing" if climbed else "manoeuvres")
        case events.ControlChecked(n, cause, die, modifiers, safe, kept):
            text = f"{'keeps' if kept else 'loses'} control in a {cause}"
            detail = f"It needed {safe} or less: {itemised(modifiers)}."
            return _about(state, n, text, "control", "" if kept else "loud", dice=[die], detail=detail)
        case events.RecoveryTried(n, die, safe, dice, facing, altitude, speed):
            text = (
                f"recovers: heading {COMPASS[facing]}, speed {speed}"
                if dice
                else f"spins on, at altitude {altitude}"
            )
            detail = f"It needed {safe} or less."
            return _about(state, n, text, "control", dice=[die, *(dice or ())], detail=detail)
        case events.LeftMap(n):
            return _about(state, n, "leaves the map", "break-off", "loud")
        case events.LoadDropped(n, load, on_target, order):
            text = "bombs the target" if on_target else _as_ordered(f"drops its {load}", order)
            return _about(state, n, text, "loaded", "loud" * on_target)
    return None


def _fighting(state: State, event: Event) -> LogLine | None:
    match event:
        case events.SpotTried(n, target, dice, modifiers, span, spotted):
            text = f"{'spots' if spotted else 'fails to spot'} {state.plane(target).name}"
            detail = f"Its die, with {itemised(modifiers)}, must beat the other plus the range of {span}."
            return _about(state, n, text, "spotting", "" if spotted else "quiet", dice=dice, detail=detail)
        case events.Declared(n, target, order):
            text = _as_ordered(f"looks for {state.plane(target).name}", order) if target else "holds its fire"
            return _about(state, n, text, "spotting" if target else "firing", "quiet")
        case events.Fired(n, target, tail, dice=dice, attack=attack, defence=defence, damage=damage):
            text = f"fires{' its tail guns' * tail} at {state.plane(target).name}"
            detail = (
                f"{dice[0] + attack.total} against {dice[1] + defence.total}. "
                f"Attack: {itemised(attack)}. Defence: {itemised(defence)}."
            )
            outcome = damage_in_words(damage)
            return _about(state, n, text, "firing", "loud", dice=dice, outcome=outcome, detail=detail)
        case events.TurretsFired(n, target, die=die, damage_die=second, damage=damage):
            text = f"gunners fire at {state.plane(target).name}"
            detail = f"Damage roll: {itemised(event.modifiers)}."
            tone, outcome = "loud" if damage else "quiet", damage_in_words(damage)
            return _about(state, n, text, "turrets", tone, dice=[die, second], outcome=outcome, detail=detail)
        case events.CriticalHit(n, die, result):
            return _about(
                state, n, "takes a critical hit", "criticals", dice=[die], outcome=CRITICALS[result]
            )
        case events.FireChecked(n, die, modifiers, outcome):
            detail = f"Out on {fires.OUT_ON} or more, spreads on {fires.SPREADS_ON} or less: "
            detail += f"{itemised(modifiers)}."
            return _about(state, n, FIRES[outcome], "fires", dice=[die], detail=detail)
        case events.Destroyed(n, cause, _, die, modifiers, ejected):
            fate = "" if die is None else "ejects safely" if ejected else "fails to eject"
            detail = f"Ejecting needs {EJECTS_ON} or more: {itemised(modifiers)}." if die else ""
            text = f"is destroyed: {cause}"
            return _about(state, n, text, "ejecting", "loud", dice=[die], outcome=fate, detail=detail)
    return None


def damage_in_words(damage: int) -> str:
    return f"{counted(damage, 'point')} of damage" if damage else "miss"
