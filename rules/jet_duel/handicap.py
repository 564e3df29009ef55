"""The points that the weaker flight starts with."""

from rules.jet_duel.scenario import Scenario, Skill

PILOT_VALUES = {Skill.GREEN: 1, Skill.EXPERIENCED: 2, Skill.VETERAN: 3}
VALUES_AMONG_AI = {Skill.GREEN: 1, Skill.EXPERIENCED: 3, Skill.VETERAN: 5}
"""The values of pilots who are not AI pilots, in a game that also has AI pilots."""


def _thinking_pilots(scenario: Scenario, side: int) -> int:
    return len(set(scenario.flights[side].ids) - set(scenario.solitaire))


def _flight_value(scenario: Scenario, side: int) -> int:
    flight = scenario.flights[side]
    return sum(
        (VALUES_AMONG_AI if scenario.solitaire and jet not in scenario.solitaire else PILOT_VALUES)[pilot]
        for jet, pilot in zip(flight.ids, flight.pilots, strict=True)
    )


def handicap_limit(scenario: Scenario, side: int) -> int:
    jets = len(scenario.flights[side].pilots)
    return jets - 1 if _thinking_pilots(scenario, side) else jets


def _solitaire_side(scenario: Scenario) -> int | None:
    """Return the side that has only AI pilots, if the other side has a pilot who is not AI."""
    first, second = _thinking_pilots(scenario, 0), _thinking_pilots(scenario, 1)
    return None if bool(first) == bool(second) else int(not second)


def handicaps(scenario: Scenario) -> tuple[float, float]:
    """Return each side's starting points.

    They are the scenario's own, if it states any. Against a flight of AI pilots, points outside the solitaire
    rules' bounds are ignored. Otherwise the points follow from the pilots' skills.
    """
    lead = (_flight_value(scenario, 0) - _flight_value(scenario, 1)) / 2
    stated, side, least = scenario.handicap, _solitaire_side(scenario), 0.0
    if side is None:
        if stated:
            return stated
        side = int(lead > 0)
    else:
        least = _thinking_pilots(scenario, 1 - side) / 2
    most = handicap_limit(scenario, side)
    if stated and (least <= stated[side] <= most or not scenario.bounded_handicap):
        return stated
    points = float(min(max(least, lead if side else -lead), most))
    return (0.0, points) if side else (points, 0.0)
