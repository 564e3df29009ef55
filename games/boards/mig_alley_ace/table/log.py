"""Turns the events of a row into lines of the log. The flying itself is left to the map."""

from collections.abc import Sequence
from dataclasses import replace

from games.boards.contract import LogLine, Moment
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.names import name_of
from games.boards.phrases import counted, itemised, percent
from rules.core.contract import Event
from rules.mig_alley_ace import events, fires
from rules.mig_alley_ace.damage import EJECTS_ON
from rules.mig_alley_ace.events import Critical
from rules.mig_alley_ace.manoeuvres import STRAIGHT_ON
from rules.mig_alley_ace.odds import beats
from rules.mig_alley_ace.scenario import Scenario
from rules.mig_alley_ace.state import Manoeuvre, Marker, State

CRITICALS = {
    Critical.MINOR: "is hit in nothing vital",
    Critical.PILOT: "is hit in the cockpit",
    Critical.STRUCTURE: "is hit in the airframe",
    Critical.ENGINE: "is hit in the engine",
    Critical.FIRE: "catches fire",
    Critical.MAJOR: "takes major damage",
}
SPIN = "cannot move or fire until it recovers"
FAILURES = {"turrets": "Gunners fire and miss", "spotting": "Pilots look out, and spot nobody new"}
"""By rule, the one line into which a row's many failed rolls are gathered."""
FIRES = {"out": "puts out its fire", "burns": "burns on", "spreads": "burns, and the fire spreads"}


def log(moment: Moment[Scenario, State]) -> list[LogLine]:
    state, lines = moment.state, list[LogLine]()
    failures: dict[str, int] = {}
    for event in moment.events:
        if (line := _flying(state, event) or _fighting(state, event)) is None:
            continue
        last = lines[-1] if lines else None
        if line.tone == "quiet" and line.dice and line.rule in FAILURES:
            index = failures.setdefault(line.rule, len(lines))
            if index == len(lines):
                lines.append(LogLine(FAILURES[line.rule], rule=line.rule, tone="quiet"))
            lines[index] = _with(
                lines[index], line.dice, [" ".join([f"{line.who} {line.text}.", *line.details])]
            )
        elif last and line.rule == last.rule == "criticals" and line.who == last.who:
            text = last.text if line.text in last.text else f"{last.text}, {line.text}"
            lines[-1] = replace(_with(last, line.dice), text=text)
        else:
            lines.append(line)
    return lines


def _with(line: LogLine, dice: Sequence[int], details: Sequence[str] = ()) -> LogLine:
    return replace(line, dice=[*line.dice, *dice], details=[*line.details, *details])


def _about(
    state: State,
    number: int,
    text: str,
    rule: str,
    tone: str = "",
    *,
    dice: Sequence[int | None] = (),
    detail: str = "",
) -> LogLine:
    """Return a line about an aircraft. It joins the last one about that aircraft, unless it is news."""
    plane, rolled, joins = state.plane(number), [die for die in dice if die], tone in ("", "quiet")
    return LogLine(
        text,
        name_of(state, plane.number),
        plane.side,
        rolled,
        "",
        [detail] if detail else [],
        rule,
        tone,
        joins,
    )


def _as_ordered(text: str, order: str) -> str:
    return f"{text}, by standing order" if order else text


def _begun(marker: Marker) -> str:
    levels, way = counted(abs(marker.levels), "level"), "climb" if marker.levels > 0 else "dive"
    if marker.manoeuvre is Manoeuvre.STRAIGHT:
        return f"{way}s {levels}"
    name = wording.MANOEUVRES[marker.manoeuvre]
    return f"starts a {name} with a {way} of {levels}" if marker.levels else f"starts a {name}"


def _flying(state: State, event: Event) -> LogLine | None:
    sides = [side.name for side in state.scenario.sides]
    match event:
        case events.ImpulseBegan(turn, 0):
            return LogLine(f"Turn {turn}", tone="heading")
        case events.InitiativeRolled(dice, modifiers, winner):
            details = [f"{side}: {itemised(each)}." for side, each in zip(sides, modifiers, strict=True)]
            if winner is None:
                return LogLine(
                    "The roll for initiative is tied", "", None, dice, "", details, "initiative", "quiet"
                )
            text = "wins the initiative: it fires first, but chooses first"
            return LogLine(text, sides[winner], winner, dice, details=details, rule="initiative")
        case events.InitiativePassed(side, done, order):
            text = _as_ordered("passes the initiative", order) if done else "will pass the initiative"
            return LogLine(text, sides[side], side, rule="initiative", tone="" if done else "quiet")
        case events.SpeedSet(n, before, speed, leaving):
            verb = "keeps" if speed == before else "speeds up to" if speed > before else "slows to"
            text = f"{verb} {'speed ' * (speed == before)}{speed}{' and will try to break off' * leaving}"
            return _about(state, n, text, "speed", "quiet" * (speed == before and not leaving))
        case events.BreakOffTried(n, dice, modifiers, made):
            detail = f"The first die must beat the second: {itemised(modifiers)}."
            text = "breaks off and leaves the fight" if made else "fails to break off"
            return _about(state, n, text, "break-off", "loud", dice=dice, detail=detail)
        case events.Marked(n, marker, tailing) if marker != STRAIGHT_ON:
            detail = "It is tailing, so it chose last." * tailing
            return _about(state, n, _begun(marker), "manoeuvres", detail=detail)
        case events.ControlChecked(n, cause, die, modifiers, safe, kept):
            text = f"keeps control in a {cause}" if kept else f"loses control in a {cause}, and {SPIN}"
            detail = f"It needed {safe - modifiers.total} or less: {itemised(modifiers)}."
            return _about(state, n, text, "control", "quiet" if kept else "notice", dice=[die], detail=detail)
        case events.RecoveryTried(n, die, safe, dice, facing, altitude, speed):
            text = f"loses its move, because it is still spinning, down to level {altitude}"
            if dice:
                text = f"uses its move to recover, {wording.flight(facing, altitude, speed)}"
            detail = f"It needed {safe} or less."
            return _about(state, n, text, "control", "notice", dice=[die, *(dice or ())], detail=detail)
        case events.LeftMap(n):
            return _about(state, n, "leaves the map", "break-off", "loud")
        case events.LoadDropped(n, load, on_target, order):
            text = "bombs the target" if on_target else _as_ordered(f"drops its {load}", order)
            return _about(state, n, text, "loaded", "loud" * on_target)
    return None


def _fighting(state: State, event: Event) -> LogLine | None:
    match event:
        case events.SpotTried(n, target, dice, modifiers, span, spotted):
            text = f"{'spots' if spotted else 'fails to spot'} {name_of(state, target)}"
            detail = f"It had {itemised(modifiers)}, against a range of {span}."
            return _about(state, n, text, "spotting", "" if spotted else "quiet", dice=dice, detail=detail)
        case events.Declared(n, target, order):
            text = _as_ordered(f"looks for {name_of(state, target)}", order) if target else "holds its fire"
            return _about(state, n, text, "spotting" if target else "firing", "quiet")
        case events.Fired(n, target, tail, dice=dice, attack=attack, defence=defence, damage=damage):
            text = f"fires{' its tail guns' * tail} at {name_of(state, target)}: {wording.damage(damage)}"
            detail = (
                f"It had {percent(beats(attack.total - defence.total))} to hit, and scored "
                f"{dice[0] + attack.total} against {dice[1] + defence.total}. "
                f"Attack: {itemised(attack)}. Defence: {itemised(defence)}."
            )
            return _about(state, n, text, "firing", "loud", dice=dice, detail=detail)
        case events.TurretsFired(n, target, die=die, damage_die=second, damage=damage):
            text = f"fires at {name_of(state, target)}: {wording.damage(damage)}"
            detail = f"Damage roll: {itemised(event.modifiers)}." if second and event.modifiers.items else ""
            tone = "loud" if damage else "quiet"
            return _about(state, n, text, "turrets", tone, dice=[die, second], detail=detail)
        case events.CriticalHit(n, die, result):
            return _about(state, n, CRITICALS[result], "criticals", dice=[die])
        case events.FireChecked(n, die, modifiers, outcome):
            detail = f"Out on {fires.OUT_ON} or more, spreads on {fires.SPREADS_ON} or less: "
            detail += f"{itemised(modifiers)}."
            tone = "quiet" * (outcome == "burns")
            return _about(state, n, FIRES[outcome], "fires", tone, dice=[die], detail=detail)
        case events.Destroyed(n, cause, _, die, modifiers, ejected):
            fate = "" if die is None else f", and the pilot {'ejects' if ejected else 'fails to eject'}"
            detail = f"Ejecting needs {EJECTS_ON} or more: {itemised(modifiers)}." if die else ""
            return _about(
                state, n, f"is destroyed ({cause}){fate}", "ejecting", "loud", dice=[die], detail=detail
            )
    return None
