"""Turns the events of a row into lines of the log."""

from games.boards.contract import LogLine, Moment
from games.boards.spitfire import wording
from games.boards.spitfire.geometry import courses
from rules.core.contract import SEATS, Event
from rules.spitfire import events, victory
from rules.spitfire.scenario import Scenario
from rules.spitfire.state import Attitude, Fate, State


def log(moment: Moment[Scenario, State]) -> list[LogLine]:
    return [_line(moment.state, event) for event in moment.events]


def _line(state: State, event: Event) -> LogLine:
    def about(name: str, text: str, rule: str, tone: str = "", *details: str) -> LogLine:
        return LogLine(text, name, state.plane(name).side, details=details, rule=rule, tone=tone)

    match event:
        case events.TurnBegan(turn):
            return LogLine(f"Turn {turn}", tone="heading")
        case events.Flew(name, plan=plan):
            spent = f"Speed {plan.speed}: {wording.path_in_words(plan.path)}."
            return about(name, _flight(state, event), "reversals" if event.reversal else "speed", "", spent)
        case events.Bombed(name, place):
            return about(
                name, f"bombs {wording.place(place)}: {victory.PASS_POINTS} points", "bombing", "loud"
            )
        case events.Departed(name, fate):
            how = "and counts as shot down" if fate is Fate.LOST else "safely"
            return about(name, f"leaves the fight {how}", "leaving", "loud")
        case events.Fired(name, gun, target, distance, die, damage):
            chart = state.chart(state.plane(name))
            table = ", ".join(map(str, chart.damage(gun, distance)))
            source = "" if "guns" in chart.stated else " The table is our reconstruction."
            return LogLine(
                f"fires at {target}, range {distance}",
                name,
                state.plane(name).side,
                [die],
                wording.hits(damage),
                [f"At this range its {gun} guns score {table} on rolls of 1 to 6.{source}"],
                "firing",
                "loud",
            )
        case events.HeldFire(name):
            return about(name, "holds its fire", "firing", "quiet")
        case events.Damaged(name, hits):
            chart = state.chart(state.plane(name))
            text = f"has taken {hits} of {chart.hits_to_destroy} hits: maximum speed {chart.top_speed(hits)}"
            return about(name, text, "damage")
        case events.ShotDown(name):
            return about(name, "is shot down", "damage", "loud")
        case events.Regrouped(side, (leader, *wingmen)):
            return LogLine(
                f"forms up: {leader} leads {' and '.join(wingmen)}", SEATS[side], side, rule="regrouping"
            )
        case events.BrokeFormation(name):
            return about(name, "is out of formation, which loses the game", "formation", "loud")
    raise ValueError(f"No line for {type(event).__name__}")


def _flight(state: State, flew: events.Flew) -> str:
    end, plan = courses(state.scenario, flew)[-1], flew.plan
    how = "climbs" if flew.level > flew.start_level else "flies"
    if plan.dive:
        how = "dives vertically" if plan.vertical else "dives"
    elif flew.reversal:
        how = f"makes a {flew.reversal} and flies"
    if wording.place(end.hex) == "off the map":
        return f"{how} off the map"
    tilt = "" if flew.attitude is Attitude.LEVEL else f", {flew.attitude}"
    facing = wording.facing(state.scenario, end.facing)
    return f"{how} to {wording.place(end.hex)} facing {facing}, level {flew.level}, speed {flew.speed}{tilt}"
