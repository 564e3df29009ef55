"""Turns the events of a row into lines of the log."""

from collections.abc import Iterator
from dataclasses import replace

from games.boards.contract import LogLine, Moment
from games.boards.spitfire import wording
from games.boards.spitfire.geometry import courses
from rules.core.contract import Event
from rules.spitfire import events, steering, victory
from rules.spitfire.charts import Gun
from rules.spitfire.scenario import Scenario
from rules.spitfire.state import Attitude, Fate, State

SWINGS = (
    "weaved",
    "turned right",
    "turned hard right",
    "turned about",
    "turned hard left",
    "turned left",
)
"""What a move with turns in it did, by the hexsides that it turned clockwise in all."""


def log(moment: Moment[Scenario, State]) -> list[LogLine]:
    """Return a line for each event but `Damaged`, whose total of hits is on the aircraft's tag."""
    return [_line(moment.state, event) for event in moment.events if not isinstance(event, events.Damaged)]


def _line(state: State, event: Event) -> LogLine:
    scenario = state.scenario

    def about(plane: str, text: str, rule: str, tone: str = "", *details: str) -> LogLine:
        who, side = wording.name(scenario, plane), state.plane(plane).side
        joins = not isinstance(event, events.Flew)
        return LogLine(text, who, side, details=details, rule=rule, tone=tone, joins=joins)

    match event:
        case events.TurnBegan(turn):
            return LogLine(f"Turn {turn}", tone="heading")
        case events.Flew(plane):
            text, rule = ", ".join(_flight(scenario, event)), "reversals" if event.reversal else "speed"
            return about(plane, text, rule, "", _notation(scenario, event))
        case events.Bombed(plane):
            return about(plane, f"bombed a target for {victory.PASS_POINTS} points", "bombing", "loud")
        case events.Departed(plane, fate):
            how = "and counts as shot down" if fate is Fate.LOST else "safely"
            return about(plane, f"left the fight {how}", "leaving", "notice")
        case events.Fired(plane, gun, target, distance, die, damage):
            chart = state.chart(state.plane(plane))
            table = ", ".join(map(str, chart.damage(gun, distance)))
            detail = f"Rolls of 1 to 6 score {table}{'' if 'guns' in chart.stated else ' (our estimate)'}."
            result = wording.hits(damage) if damage else "missed"
            text = f"fired {'astern ' * (gun is Gun.REAR)}at {wording.name(scenario, target)}: {result}"
            line = about(plane, text, "firing", "loud", detail)
            return replace(line, dice=[die], after_dice=f"at range {distance}.")
        case events.HeldFire(plane):
            return about(plane, "held its fire", "firing", "quiet")
        case events.ShotDown(plane):
            return about(plane, "was shot down", "damage", "loud")
        case events.Regrouped(_, (leader, *wingmen)):
            led = " and ".join(wording.name(scenario, each) for each in wingmen)
            return about(leader, f"now leads {led}", "regrouping", "notice")
        case events.BrokeFormation(plane):
            return about(plane, "is out of formation, which loses the game", "formation", "notice")
    raise ValueError(f"No line for {type(event).__name__}")


def _flight(scenario: Scenario, flew: events.Flew) -> Iterator[str]:
    """Yield what a move did, in a few words for each thing."""
    plan, facing = flew.plan, courses(flew, scenario.corner_facing)[-1].facing
    if plan.dive:
        yield f"dived {'vertically ' * plan.vertical}to level {flew.level}"
    elif steering.CLIMB in plan.path:
        yield f"climbed to level {flew.level}" if flew.level > flew.start_level else "climbed a little"
    if flew.reversal:
        yield f"made a {flew.reversal}"
    if rolled := any(step in plan.path for step in steering.ROLLS):
        yield "rolled"
    if facing != flew.start_facing or any(step in plan.path for step in steering.TURNS):
        yield SWINGS[(facing - flew.start_facing) % 6]
    elif not (plan.dive or rolled or steering.CLIMB in plan.path):
        yield "flew straight on"
    if flew.speed < plan.speed:
        yield f"slowed to speed {flew.speed}"
    if flew.attitude is not Attitude.LEVEL:
        yield f"stayed {flew.attitude}"


def _notation(scenario: Scenario, flew: events.Flew) -> str:
    end = courses(flew, scenario.corner_facing)[-1]
    return (
        f"{flew.plane} at speed {flew.plan.speed}: {wording.path_in_words(flew.plan.path)}. "
        f"Ends {wording.place(end.hex)} facing {wording.facing(scenario, end.facing)}."
    )
