"""Turns the events of a row into lines of the log."""

from collections.abc import Iterator
from dataclasses import replace

from games.boards.contract import SIDE_COLOURS, LogLine, Moment
from games.boards.jet_duel.wording import FAILURES, SUN_FROM, itemised, signed, weapon_name
from games.boards.phrases import counted
from rules.core.contract import Event
from rules.core.modifiers import Modifiers
from rules.jet_duel import events
from rules.jet_duel.altitude import PITCH
from rules.jet_duel.board import format_hex
from rules.jet_duel.events import Outcome
from rules.jet_duel.paths import hexes_along
from rules.jet_duel.scenario import Scenario
from rules.jet_duel.state import State
from rules.jet_duel.units import airspeed_at, format_altitude


def log(moment: Moment[Scenario, State]) -> list[LogLine]:
    lines = list(_lines(moment.state, moment.events))
    if lines and moment.row.reasons:
        lines[0] = replace(lines[0], details=(*lines[0].details, *moment.row.reasons))
    return lines


def _lines(state: State, happened: tuple[Event, ...]) -> Iterator[LogLine]:
    for event, following in zip(happened, (*happened[1:], None), strict=False):
        if isinstance(event, events.Flew):
            line = _flew(event, following if isinstance(following, events.TurnTried) else None)
        elif found := _of_a_jet(state, event) or _of_the_game(state, event):
            line = found
        else:
            continue
        jet_id = getattr(event, "jet", None)
        yield line if jet_id is None else replace(line, who=str(jet_id), side=state.jet(jet_id).side)


def _net(modifiers: Modifiers) -> str:
    return signed(modifiers.total) if modifiers.total else ""


def _listed(modifiers: Modifiers) -> list[str]:
    return [itemised(modifiers.items)] if modifiers.items else []


def _flew(flew: events.Flew, turn: events.TurnTried | None) -> LogLine:
    steps, altitude = flew.altitude - flew.start_altitude, format_altitude(flew.altitude)
    steeply = " steeply" if PITCH[flew.vertical] else ""
    text = f"{'climbs' if steps > 0 else 'dives'}{steeply} to {altitude}" if steps else "flies level"
    if flew.stopped_short:
        text += ", stops short"
    end = [flew.start, *hexes_along(flew.start, flew.heading, flew.path)][-1]
    details = [f"{format_hex(flew.start)} to {format_hex(end)} by {flew.path or 'no hexes'}"]
    if turn is None:
        return LogLine(text, details=details, rule="flight")
    way = f"{'gently ' if turn.gentle else ''}{turn.hand.name.lower()}"
    if turn.die is None:
        return LogLine(f"{text}, turns {way} at the edge", details=details, rule="edges")
    return LogLine(
        f"{text}, {'turns' if turn.made else 'fails to turn'} {way}",
        dice=[turn.die],
        after_dice=", ".join(filter(None, (_net(turn.modifiers), f"needed {turn.needed}"))),
        details=details + _listed(turn.modifiers),
        rule="turning",
    )


def _of_a_jet(state: State, event: Event) -> LogLine | None:
    match event:
        case events.AwarenessChecked(_, die, modifiers, kept):
            return LogLine(
                "keeps awareness" if kept else "loses awareness and flies straight on",
                dice=[die],
                after_dice=_net(modifiers),
                details=_listed(modifiers),
                rule="awareness",
                tone="quiet" if kept else "",
            )
        case events.SpeedChanged(_, before, after, changes, burner, brakes):
            doing = "lights the afterburner" if burner else "brakes" if brakes else "holds the throttle"
            speed = f"speed points {before:g} to {after:g}"
            changed = airspeed_at(before) != airspeed_at(after)
            return LogLine(
                f"{doing}, {'now ' if changed else ''}airspeed {airspeed_at(after)}",
                details=[f"{speed}: {itemised(changes)}" if changes else speed],
                rule="energy",
                tone="quiet",
            )
        case events.LeftBoard():
            return LogLine("leaves the fight", rule="edges", tone="loud")
        case events.Launched(jet, target, seeker, paired):
            missile = weapon_name(state.jet(jet), seeker)
            what = (
                f"a pair of {missile}s" if paired else f"{'an' if missile[0] in 'AEIOU' else 'a'} {missile}"
            )
            return LogLine(f"launches {what} at {target}", rule="missiles", tone="loud")
        case events.MissileFailed(jet, target, seeker, _, cause):
            text = f"misses {target} with the {weapon_name(state.jet(jet), seeker)}: {FAILURES[cause]}"
            return LogLine(text, rule="missiles", tone="loud")
        case events.Attacked():
            return _attacked(state, event)
    return None


def _attacked(state: State, attack: events.Attacked) -> LogLine:
    name, guns = weapon_name(state.jet(attack.jet), attack.weapon), attack.weapon == "guns"
    means = f"with {name}" if guns else f"with the {name}"
    if attack.outcome is None:
        text = f"scores {counted(attack.hit_points, 'hit point')} on {attack.target} {means}"
    else:
        verb = {
            Outcome.MISS: "misses",
            Outcome.NEAR_MISS: "scores a near miss on",
            Outcome.DAMAGED: "damages",
            Outcome.DOWNED: "shoots down",
        }[attack.outcome]
        text = f"{verb} {attack.target} {means}"
    damage = [f"The second die, {attack.damage_die}, is the D6 for damage"] if attack.damage_die else []
    return LogLine(
        text,
        dice=[die for die in (attack.die, attack.damage_die) if die],
        after_dice=f"at {signed(attack.modifiers.total)}",
        details=_listed(attack.modifiers) + damage,
        rule="mock-combat" if attack.outcome is None else "guns" if guns else "missiles",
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
