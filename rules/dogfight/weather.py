"""Sun and clouds."""

from rules.core.dice import Dice
from rules.dogfight.board import BACK, CLIMB, FORWARDS, Pose
from rules.dogfight.scenario import Altitude, Scenario, Weather

FACES = tuple(Weather)[2:]
TOWARDS_THE_LEFT, TOWARDS_THE_RIGHT = -1, 1

OUT_OF_THE_SUN = {
    Weather.SUN_BACK_LEFT: (FORWARDS, TOWARDS_THE_RIGHT),
    Weather.SUN_BACK_RIGHT: (FORWARDS, TOWARDS_THE_LEFT),
    Weather.SUN_FRONT_LEFT: (BACK, TOWARDS_THE_RIGHT),
    Weather.SUN_FRONT_RIGHT: (BACK, TOWARDS_THE_LEFT),
}
"""The heading and the weave that an attack needs to come out of the Sun, for each place of the Sun."""

CLOUD_ROWS = {
    (Weather.LOW_CLOUD, Altitude.MEDIUM): frozenset({0, 1}),
    (Weather.LOW_CLOUD, Altitude.LOW): frozenset({1, 2}),
    (Weather.LOW_CLOUD, Altitude.VERY_LOW): frozenset({2, 3}),
    (Weather.HIGH_CLOUD, Altitude.MEDIUM): frozenset({6, 7}),
    (Weather.HIGH_CLOUD, Altitude.LOW): frozenset({6, 7}),
    (Weather.HIGH_CLOUD, Altitude.VERY_LOW): frozenset({4, 5}),
}


def roll_weather(scenario: Scenario, dice: Dice) -> tuple[int | None, Weather]:
    if scenario.weather is not Weather.ROLL:
        return None, scenario.weather
    die = dice.roll(6)
    return die, FACES[die - 1]


def cloud_rows(weather: Weather, altitude: Altitude) -> frozenset[int]:
    return CLOUD_ROWS.get((weather, altitude), frozenset())


def is_out_of_the_sun(weather: Weather, start: Pose, end: Pose) -> bool:
    return (
        OUT_OF_THE_SUN.get(weather) == (start.heading, end.lane - start.lane)
        and start.y > end.y
        and end.heading == start.heading
        and end.pitch != CLIMB
    )
