"""Dogfight's sky, and the events of a row as happenings in it."""

from collections.abc import Iterator
from statistics import mean

from games.boards.contract import Moment
from games.boards.contract.film import Fire, Happening, Loss, Move, Stage, counted_by
from games.boards.dogfight import wording
from games.boards.dogfight.geometry import BLOCK, ROW, place
from games.boards.dogfight.table.pieces import columns_flown
from rules.dogfight import events
from rules.dogfight.board import MIDDLE
from rules.dogfight.scenario import Scenario, Weather
from rules.dogfight.state import Departure, State
from rules.dogfight.weather import cloud_rows

SECONDS = 12.5
"""The middle of the 10 to 15 seconds that the rulebook's "Sequence of Play" gives for a turn."""
ESTIMATES = "The height above the ground, the length of a turn and all angles are our estimates."
SUNS = {
    Weather.SUN_FRONT_LEFT: 45,
    Weather.SUN_FRONT_RIGHT: 135,
    Weather.SUN_BACK_RIGHT: 225,
    Weather.SUN_BACK_LEFT: 315,
}


def stage(state: State) -> Stage:
    altitude = state.scenario.altitude
    cloudy = [place((0, row, MIDDLE), altitude, 0).up for row in cloud_rows(state.weather, altitude)]
    return Stage(
        cell=BLOCK,
        step=ROW,
        seconds=SECONDS,
        grid="squares",
        surface="plains",
        sun=SUNS.get(state.weather),
        cloud_layer=mean(cloudy) if cloudy else None,
        feet=True,
        estimates=ESTIMATES,
    )


def happenings(moment: Moment[Scenario, State]) -> Iterator[Happening]:
    state, scenario = moment.state, moment.scenario
    shifts = sum(event.columns for event in moment.events if isinstance(event, events.Shifted))
    flown = columns_flown(state) - shifts
    for turn, event in counted_by(events.TurnBegan, moment.events, state.turn):
        match event:
            case events.Flew(unit, start, _, end):
                places = [place(pose.block, scenario.altitude, flown) for pose in (start, end)]
                yield Move(turn, wording.piece(scenario, unit), places)
            case events.Shifted(columns):
                # The board moves with the bombers, so they fly on while the fighters stay where they are.
                for unit, each in enumerate(scenario.units):
                    if pose := each.station:
                        places = [place(pose.block, scenario.altitude, flown + n) for n in (0, columns)]
                        yield Move(turn, wording.piece(scenario, unit), places)
                flown += columns
            case events.Fought(combat, int(die)):
                own, enemy = wording.piece(scenario, combat.unit), wording.piece(scenario, combat.enemy)
                for firer, target, volley in (own, enemy, combat.fire), (enemy, own, combat.reply):
                    if volley:
                        result, text = volley.hits(die), wording.result(volley.hits(die)).capitalize()
                        yield Fire(turn, firer, target, "guns", "hit" if result else "miss", text)
            case events.Departed(unit, _, why):
                is_hit = why is Departure.FLIPPED and state.counters[unit].hits > 0
                yield Loss(turn, wording.piece(scenario, unit), downed=is_hit)
