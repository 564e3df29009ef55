"""Turns the events of a row into lines of the log, which join into one line for each jet's move."""

import re
from dataclasses import replace

from games.boards.contract import SIDE_COLOURS, LogLine, Moment
from games.boards.jet_duel.geometry import end_of
from games.boards.jet_duel.table.shots import odds_of
from games.boards.jet_duel.wording import (
    FAILURES,
    SEEKERS,
    SUN_FROM,
    itemised,
    jet_name,
    metres,
    weapon_name,
    with_article,
    with_names,
)
from games.boards.phrases import counted, halves, percent
from rules.core.contract import Event
from rules.core.modifiers import Modifiers
from rules.jet_duel import events
from rules.jet_duel.altitude import PITCH
from rules.jet_duel.board import format_hex
from rules.jet_duel.events import Outcome
from rules.jet_duel.scenario import Scenario
from rules.jet_duel.state import State
from rules.jet_duel.turning import TurnRoll
from rules.jet_duel.units import airspeed_at, format_altitude

LAPSES = {
    "no enemy in sight": "with no enemy in sight",
    "leader not in sight ahead": "without his leader in sight",
    "green": "being a novice",
}
RESULTS = {
    Outcome.MISS: "misses",
    Outcome.NEAR_MISS: "a near miss, which shakes him for a move",
    Outcome.DAMAGED: "damages him, which puts him out of the fight",
    Outcome.DOWNED: "shoots him down",
}
PRIORITIES = re.compile(r"((?:[A-Z]P\d|Edge|Stacking)(?:, \w+)*): (.*)")
"""A reason of the rulebook's own pilot, such as "AP4, AP5: dives toward the opponent's height"."""


def log(moment: Moment[Scenario, State]) -> list[LogLine]:
    lines = _lines(moment.state, moment.events)
    if lines and moment.row.reasons:
        reasons = [_in_words(with_names(moment.scenario, each)) for each in moment.row.reasons]
        lines[0] = replace(lines[0], details=(*lines[0].details, *reasons))
    return lines


def _in_words(reason: str) -> str:
    found = PRIORITIES.fullmatch(reason)
    return f"He {found[2]} [{found[1]}]." if found and not found[2].startswith("too ") else reason


def _lines(state: State, happened: tuple[Event, ...]) -> list[LogLine]:
    lines, drifting = list[LogLine](), False
    for event, following in zip(happened, (*happened[1:], None), strict=False):
        if isinstance(event, events.AwarenessChecked):
            drifting = not event.kept
        if isinstance(event, events.Flew):
            line = _flew(event, following if isinstance(following, events.TurnTried) else None)
        elif found := _of_a_jet(state, event) or _of_the_game(state, event):
            line = found
        else:
            continue
        if drifting and isinstance(event, events.Flew | events.SpeedChanged):
            # The line on the lost move has told of the flight, and needs only its details.
            lines[-1] = replace(lines[-1], details=(*lines[-1].details, *line.details))
        elif (jet := getattr(event, "jet", None)) is None:
            lines.append(line)
        else:
            joins = not isinstance(event, events.AwarenessChecked)
            lines.append(
                replace(line, who=jet_name(state.scenario, jet), side=state.jet(jet).side, joins=joins)
            )
    return lines


def _listed(modifiers: Modifiers) -> list[str]:
    return [f"This allows for {itemised(modifiers.items)}."] if modifiers.items else []


def _flew(flew: events.Flew, turn: events.TurnTried | None) -> LogLine:
    steps, parts = flew.altitude - flew.start_altitude, []
    if steps:
        parts.append(f"{'climbs' if steps > 0 else 'dives'}{' steeply' * abs(PITCH[flew.vertical])}")
    if flew.stopped_short:
        parts.append("stops short")
    end = end_of(flew)
    route = (
        f"From {format_hex(flew.start)} by {flew.path or 'no hexes'} to {format_hex(end)}, "
        f"at {metres(flew.altitude)} ({format_altitude(flew.altitude)})."
    )
    if turn is None:
        return LogLine(", ".join(parts) or "flies level", details=[route], rule="flight")
    side = turn.hand.name.lower()
    if turn.die is None:
        return LogLine(", ".join([*parts, f"turns {side} at the edge"]), details=[route], rule="edges")
    parts.append(
        f"turns {'gently' if turn.gentle else 'hard'} {side}" if turn.made else f"fails to turn {side}"
    )
    return LogLine(
        ", ".join(parts),
        dice=[turn.die],
        after_dice=f"to turn, needing {TurnRoll(turn.needed, turn.modifiers).least}+.",
        details=[*_listed(turn.modifiers), route],
        rule="turning",
    )


def _of_a_jet(state: State, event: Event) -> LogLine | None:
    match event:
        case events.AwarenessChecked():
            return _awareness(state, event)
        case events.SpeedChanged(_, before, after, changes, burner, brakes):
            doing = "lights the afterburner" if burner else "brakes" if brakes else "cruises"
            energy = f"Energy {halves(before)} to {halves(after)}, speed {airspeed_at(after)}"
            details = [f"{energy}: {itemised(changes)}." if changes else f"{energy}."]
            return LogLine(doing, details=details, rule="energy", tone="quiet")
        case events.LeftBoard():
            return LogLine("flies off the board and leaves the fight", rule="edges", tone="loud")
        case events.Launched(jet, target, seeker, paired):
            missile = f"{SEEKERS[seeker]} {weapon_name(state.jet(jet), seeker)}"
            what = f"two {missile}s" if paired else with_article(missile)
            return LogLine(
                f"launches {what} at {jet_name(state.scenario, target)}", rule="missiles", tone="loud"
            )
        case events.MissileFailed(jet, target, seeker, _, cause):
            missile, name = weapon_name(state.jet(jet), seeker), jet_name(state.scenario, target)
            return LogLine(
                f"misses {name} with the {missile}: {FAILURES[cause]}", rule="missiles", tone="loud"
            )
        case events.Attacked():
            return _attacked(state, event)
    return None


def _awareness(state: State, check: events.AwarenessChecked) -> LogLine:
    needed = 1 - check.modifiers.total
    line = LogLine(
        "keeps awareness",
        dice=[check.die],
        after_dice=f"for awareness, needing {needed}+."
        if needed > 1
        else "for awareness, which could not fail.",
        details=_listed(check.modifiers),
        rule="awareness",
        tone="quiet",
    )
    if check.kept:
        return line
    reasons = [reason for _, reason in check.modifiers.items]
    why = next((words for reason, words in LAPSES.items() if reason in reasons), "on an unlucky roll")
    text = f"loses this move: {why}, he loses awareness and drifts straight on"
    return replace(line, text=text, tone="" if state.jet(check.jet).solitaire else "notice")


def _attacked(state: State, attack: events.Attacked) -> LogLine:
    target, guns = jet_name(state.scenario, attack.target), attack.weapon == "guns"
    missile = weapon_name(state.jet(attack.jet), attack.weapon)
    deed = f"fires guns at {target}" if guns else f"attacks {target} with the {missile}"
    if attack.outcome is None:
        text = f"{deed}: {counted(attack.hit_points, 'hit point')}"
        return LogLine(text, details=_listed(attack.modifiers), rule="mock-combat", tone="loud")
    damage = ["The second die is the six-sided one for damage."] if attack.damage_die else []
    return LogLine(
        f"{deed}: {RESULTS[attack.outcome]}",
        dice=[die for die in (attack.die, attack.damage_die) if die],
        after_dice=f"with {percent(odds_of(state, attack))} to hit.",
        details=_listed(attack.modifiers) + damage,
        rule="guns" if guns else "missiles",
        tone="loud",
    )


def _of_the_game(state: State, event: Event) -> LogLine | None:
    match event:
        case events.TurnBegan(turn):
            return LogLine(f"Turn {turn}", tone="heading")
        case events.WeatherSet(die, cloudy):
            sky = state.sky
            weather = "contrails" if sky.contrails else "haze" if sky.haze else "patchy cloud"
            return LogLine(
                f"Weather: {weather if cloudy else 'clear'}", dice=[die] if die else [], rule="setup"
            )
        case events.FlightDeployed(side, die, spread):
            text = "is forewarned and spreads out" if spread else "arrives in close formation"
            return LogLine(text, who=SIDE_COLOURS[side], side=side, dice=[die], rule="setup")
        case events.SunPlaced(die, sun):
            text = "The sun plays no part" if sun is None else f"The sun is in the {SUN_FROM[sun]}"
            return LogLine(text, dice=[die] if die else [], rule="setup")
        case events.EffectivenessLost(side):
            text = "has lost combat effectiveness and will break off"
            return LogLine(text, who=SIDE_COLOURS[side], side=side, rule="victory", tone="loud")
    return None
