"""Turns the events of a row into lines of the log."""

from collections.abc import Iterator

from django.utils.text import capfirst

from games.boards.contract import LogLine, Moment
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
    scenario, reasons = moment.scenario, moment.row.reasons

    def about(
        fighter: str, text: str, rule: str, *details: str, tone: str = "", joins: bool = False
    ) -> LogLine:
        who, side = wording.name(scenario, fighter), wording.side_of(fighter)
        return LogLine(text, who, side, details=details, rule=rule, tone=tone, joins=joins)

    match event:
        case events.Deployed():
            yield _deployment(moment.scenario, event)
        case events.FirstChosen(side, face):
            dice, details = ([face], ["Blue on 1 to 3, and Red on 4 to 6."]) if face else ([], [])
            yield LogLine(
                "fly first in every round",
                wording.flight_name(scenario, side),
                side,
                dice,
                "",
                details,
                "setup",
            )
        case events.RoundBegan(number):
            yield LogLine(f"Round {number}", tone="heading")
        case events.Flew(fighter, start, _, end, changes):
            energy = f"Energy {start.energy} → {end.energy}: {wording.itemised(changes)}."
            where = f"{fighter} ends in {wording.whereabouts(end)}."
            yield about(fighter, _flight(event), "flight", energy, where, *reasons)
        case events.Left(fighter, cause, points):
            scorer = wording.flight_name(scenario, 1 - wording.side_of(fighter))
            text = f"{wording.DEPARTURES[cause]}: {wording.points(points)} to the {scorer}"
            details = ["Leaving costs double while neither flight has scored."] if points > 1 else []
            rule = "leaving" if cause in (Departure.CHOICE, Departure.EDGE) else "attacks"
            flew = cause is not Departure.CHOICE
            yield about(fighter, text, rule, *details, *(() if flew else reasons), tone="loud", joins=flew)
        case events.Damaged(fighter, target, deflection, points):
            victim = wording.name(scenario, target)
            text = f"knocked out {victim} {wording.ATTACKS[deflection]}: {wording.points(points)}"
            yield about(
                fighter, text, "attacks", f"{victim} is damaged and removed.", tone="loud", joins=True
            )
        case events.Confirmed(side, held):
            if not moment.state.flight(side) and event is not moment.events[0]:
                flight = wording.flight_name(scenario, side)
                yield LogLine(
                    "lost their turn: no fighter is left", flight, side, rule="ending", tone="notice"
                )
            for each in held:
                text = f"held fire on {wording.name(scenario, each.target)}"
                yield about(
                    each.fighter, text, "engaging", f"{capfirst(wording.BANS[each.ban])}.", joins=True
                )
        case events.Engaged(firers, target):
            text = f"hit {wording.name(scenario, target)} from behind: 1 point"
            who, side = wording.names(scenario, firers), wording.side_of(firers[0])
            yield LogLine(text, who, side, rule="engaging", tone="loud", joins=True)
        case events.Ended(ending, side):
            yield LogLine(
                f"The game ends: {why_it_ended(scenario, ending, side)}", rule="ending", tone="loud"
            )


def why_it_ended(scenario: Scenario, ending: Ending, last: int) -> str:
    if ending is Ending.ROUNDS:
        return "the last round has been flown"
    loser, other = wording.flight_name(scenario, 1 - last), wording.flight_name(scenario, last)
    return f"the {loser} have lost at least half their flight, and the {other} flew a turn without scoring"


def _deployment(scenario: Scenario, event: events.Deployed) -> LogLine:
    side, face, who = event.side, event.face, wording.flight_name(scenario, event.side)
    if face is None:
        return LogLine("started from set positions", who, side, rule="setup")
    size = len(scenario.flights[side].pilots)
    text = f"deployed in {FORMATIONS[size]} in their {wording.corner(face)} corner"
    details = [] if size == 3 else [f"The leader is on the {wording.leaders_side(face)}."]
    return LogLine(text, who, side, [face] if event.rolled else [], "", details, "setup")


def _flight(flew: events.Flew) -> str:
    start, end = flew.start, flew.end
    legs = zip((start.hex, *flew.via), flew.via, strict=False)
    aside = [
        name
        for here, to in legs
        for n, name in BEARINGS.items()
        if n and here.toward(start.heading + n) == to
    ]
    parts = [f"flew {'far ' * (len(aside) > 1)}{aside[0] if aside else 'ahead'}"]
    if end.step != start.step:
        parts.insert(0, f"{'climbed' if end.step > start.step else 'dived'} to {wording.STEPS[end.step]}")
    if end.heading != start.heading:
        parts.append(f"turned {BEARINGS[(end.heading - start.heading) % 6]}")
    return ", ".join(parts)
