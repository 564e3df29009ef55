"""Turns the events of a row into lines of the log."""

from collections.abc import Iterator

from games.boards.contract import LogLine, Moment
from games.boards.dogfight import wording
from games.boards.phrases import signed
from rules.core.contract import Event
from rules.dogfight import events
from rules.dogfight.combat import TO_HIT
from rules.dogfight.scenario import ESCORTS, INTERCEPTORS, Scenario
from rules.dogfight.state import Departure, State


def log(moment: Moment[Scenario, State]) -> list[LogLine]:
    return [line for event in moment.events for line in _lines(moment, event)]


def _lines(moment: Moment[Scenario, State], event: Event) -> Iterator[LogLine]:
    units = moment.scenario.units
    match event:
        case events.WeatherSet(die, weather):
            yield LogLine(wording.WEATHERS[weather], dice=[die] if die else [], rule="sun")
        case events.Approached(die, head_on):
            text = f"come in {'head-on' if head_on else 'from astern'}"
            details = ["From astern on 1 or 2, and head-on on 3 to 6."] if die else []
            yield LogLine(text, "Interceptors", INTERCEPTORS, [die] if die else [], "", details, "set-up")
        case events.Deployed(unit, pose):
            text = f"sets up in {wording.place(pose.block)}"
            yield LogLine(text, units[unit].name, units[unit].side, rule="set-up", tone="quiet")
        case events.TurnBegan(turn):
            yield LogLine(f"Turn {turn}", tone="heading")
        case events.Flew(unit, start, _, end):
            verb = "reverses into" if end.heading != start.heading else "flies to"
            text = f"{verb} {wording.place(end.block)}, {wording.FLYING[end.pitch]}"
            details = [f"From {wording.whereabouts(start)}.", *moment.row.reasons]
            yield LogLine(text, units[unit].name, units[unit].side, details=details, rule="movement")
        case events.Fought():
            yield from _combat(moment.scenario, event)
        case events.Shifted(columns):
            text = f"fly on: every flight falls back {columns} column{'s' * (columns > 1)}"
            yield LogLine(text, "Bombers", ESCORTS, rule="sequence", tone="quiet")
        case events.Departed(unit, _, why):
            rule = "fighter-bombers" if why is Departure.LEFT_BEHIND else "leaving"
            yield LogLine(wording.DEPARTURES[why], units[unit].name, units[unit].side, rule=rule)
        case events.Forfeited():
            yield LogLine("turn round, and forfeit the game", "Bombers", ESCORTS, rule="forfeit", tone="loud")


def _combat(scenario: Scenario, fought: events.Fought) -> Iterator[LogLine]:
    combat, die = fought.combat, fought.die
    unit, enemy = scenario.units[combat.unit], scenario.units[combat.enemy]
    if die is None:
        yield LogLine(f"meets {enemy.name}, and nobody fires", unit.name, unit.side, rule="combat")
        return
    dice = [die]  # Both sides use one roll, so only the first line shows it.
    for firer, target, volley in ((unit, enemy, combat.fire), (enemy, unit, combat.reply)):
        if volley:
            total, hits = volley.modifiers.total, volley.hits(die)
            after = f"{signed(total)}: {wording.hits(hits)}" if total else wording.hits(hits)
            details = [f"Rolled {die}, with {wording.itemised(volley)}: {die + total}. A hit needs {TO_HIT}."]
            tone = "loud" if hits else ""
            text = f"fires at {target.name}" if dice else "fires back on the same roll"
            yield LogLine(text, firer.name, firer.side, dice, after, details, "combat", tone)
            dice = []
    inflicted, suffered, flight_flips, enemy_flips = combat.outcome(die)
    for flight, flips, hit in ((unit, flight_flips, suffered), (enemy, enemy_flips, inflicted)):
        if flips:
            text = f"is {'damaged' if hit else 'low on ammunition'}, and must go home"
            yield LogLine(text, flight.name, flight.side, rule="flipped")
