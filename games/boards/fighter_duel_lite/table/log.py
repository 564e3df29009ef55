"""Turns the events of a row into lines of the log."""

from collections.abc import Iterator

from games.boards.contract import SIDE_COLOURS, LogLine, Moment
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.table.briefing import FORMATIONS
from rules.core.contract import Event
from rules.fighter_duel_lite import events
from rules.fighter_duel_lite.events import Departure
from rules.fighter_duel_lite.scenario import Scenario
from rules.fighter_duel_lite.state import Ending, State

BEARINGS = {0: "ahead", 1: "right", 5: "left"}
"""The name of each direction, by the sixths of a turn that it lies clockwise from the nose."""


def log(moment: Moment[Scenario, State]) -> list[LogLine]:
    return [line for event in moment.events for line in _lines(moment, event)]


def _lines(moment: Moment[Scenario, State], event: Event) -> Iterator[LogLine]:
    sides = {name: side for name, side, _ in moment.scenario.roster()}
    match event:
        case events.Deployed():
            yield _deployment(moment.scenario, event)
        case events.FirstChosen(side, face):
            dice, details = ([face], ["Blue on 1 to 3, and Red on 4 to 6."]) if face else ([], [])
            yield LogLine("flies first in every round", SIDE_COLOURS[side], side, dice, "", details, "setup")
        case events.RoundBegan(number):
            yield LogLine(f"Round {number}", tone="heading")
        case events.Flew(fighter, start, _, end, changes):
            energy = f"Energy {start.energy} → {end.energy}: {wording.itemised(changes)}."
            details = [energy, f"Ends in {wording.whereabouts(end)}.", *moment.row.reasons]
            yield LogLine(_flight(event), fighter, sides[fighter], (), f"»{end.energy}", details, "flight")
        case events.Left(fighter, cause, points):
            text = (
                f"{wording.DEPARTURES[cause]}: {wording.points(points)} to {SIDE_COLOURS[1 - sides[fighter]]}"
            )
            details = ["Leaving costs double while neither flight has scored."] if points > 1 else []
            rule = "leaving" if cause in (Departure.CHOICE, Departure.EDGE) else "attacks"
            yield LogLine(text, fighter, sides[fighter], details=details, rule=rule, tone="loud")
        case events.Damaged(fighter, target, deflection, points):
            text = f"damages {target} {wording.ATTACKS[deflection]}: {wording.points(points)}"
            details = [f"{target} is removed from play."]
            yield LogLine(text, fighter, sides[fighter], details=details, rule="attacks", tone="loud")
        case events.Confirmed(side, held):
            yield LogLine("has flown", SIDE_COLOURS[side], side, rule="sequence", tone="quiet")
            for each in held:
                text = f"cannot engage {each.target}: {wording.BANS[each.ban]}"
                yield LogLine(text, each.fighter, side, rule="engaging")
        case events.Engaged(firers, target):
            text = f"{'engages' if len(firers) == 1 else 'engage'} {target}: 1 point"
            yield LogLine(text, wording.listed(firers), sides[firers[0]], rule="engaging", tone="loud")
        case events.Ended(ending, side):
            yield LogLine(f"The game ends: {why_it_ended(ending, side)}", rule="ending", tone="loud")


def why_it_ended(ending: Ending, last: int) -> str:
    if ending is Ending.ROUNDS:
        return "the last round has been flown"
    loser, other = SIDE_COLOURS[1 - last], SIDE_COLOURS[last]
    return f"{loser} has lost at least half its fighters, and {other} flew a turn without scoring"


def _deployment(scenario: Scenario, event: events.Deployed) -> LogLine:
    side, face = event.side, event.face
    if face is None:
        return LogLine("starts from set positions", SIDE_COLOURS[side], side, rule="setup")
    size = len(scenario.flights[side].pilots)
    text = f"deploys in {FORMATIONS[size]} in its {wording.corner(face)} corner"
    details = [] if size == 3 else [f"The leader is on the {wording.leaders_side(face)}."]
    return LogLine(text, SIDE_COLOURS[side], side, [face] if event.rolled else [], "", details, "setup")


def _flight(flew: events.Flew) -> str:
    start, end = flew.start, flew.end
    legs = zip((start.hex, *flew.via), flew.via, strict=False)
    aside = [
        name
        for here, to in legs
        for n, name in BEARINGS.items()
        if n and here.toward(start.heading + n) == to
    ]
    parts = [f"flies {'far ' * (len(aside) > 1)}{aside[0] if aside else 'ahead'}"]
    if end.step != start.step:
        parts.insert(0, f"{'climbs' if end.step > start.step else 'dives'} to {wording.STEPS[end.step]}")
    if end.heading != start.heading:
        parts.append(f"turns {BEARINGS[(end.heading - start.heading) % 6]}")
    return ", ".join(parts)
