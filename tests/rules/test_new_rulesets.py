"""Games from outside the package: one on `BaseRuleset`, and one with no base class, as release 0.1.0 had."""

from random import Random

import pytest
from msgspec import Struct
from msgspec.structs import replace

from rules import registry
from rules.core.base import BaseRuleset
from rules.core.contract import Decision, Event, InvalidData, Result, Seat, Step
from rules.core.data import dump, load, read_toml
from rules.core.dice import ScriptedDice, SeededDice
from rules.core.handicaps import Handicapped, handicaps_for
from rules.core.measures import decisive_lead, kills_in
from rules.core.record_files import read_record, write_record
from rules.core.verification import verify
from rules.pilots import pilot_named, pilots_for
from rules.pilots.chances import forecasts_of, outcomes, reckoned_outcomes
from rules.pilots.search import Effort, Search
from rules.simulation import Match, play_out, record_of, simulate


class Scenario(Struct, frozen=True):
    title: str
    moves: int = 4


class State(Struct, frozen=True):
    scenario: Scenario
    points: tuple[int, int] = (0, 0)
    made: int = 0


class Scored(Event, frozen=True):
    points: int


SPRINT = Scenario("Sprint")
START = State(SPRINT)


class RaceRules:
    """The sides move in turn. A step scores 1, and a roll scores a D6."""

    slug, title = "race", "Race"

    def setup(self, scenario, dice):
        return Step(State(scenario), ())

    def decision(self, state):
        side = state.made % 2
        return Decision(("Blue", "Red")[side], side, "move") if state.made < state.scenario.moves else None

    def options(self, state):
        return ["step", "roll"]

    def apply(self, state, action, dice):
        gain, (blue, red) = dice.roll(6) if action == "roll" else 1, state.points
        points = (blue, red + gain) if state.made % 2 else (blue + gain, red)
        return Step(replace(state, points=points, made=state.made + 1), (Scored(gain),))

    def scores(self, state):
        return state.points

    def format_action(self, action):
        return action

    def parse_action(self, text):
        return text


class Race(RaceRules, BaseRuleset):
    scenario_type, state_type, event_type = Scenario, State, Scored


class ReleasedRace(RaceRules):
    """Has every method of release 0.1.0's contract, and inherits nothing from the package."""

    def scenarios(self):
        return {"sprint": SPRINT}

    def read_scenario(self, toml):
        return load(read_toml(toml), Scenario)

    def scenario_title(self, scenario):
        return scenario.title

    def side_names(self, scenario):
        return "Hares", "Tortoises"

    def seats(self, scenario):
        return [Seat("Blue", 0, "Hare"), Seat("Red", 1, "Tortoise")]

    def own_pilots(self):
        return {}

    def seated(self, scenario, pilots):
        return scenario

    def moves(self, state):
        return [("step",), ("roll",)]

    def evaluate(self, state):
        return state.points[0] - state.points[1]

    def standing_action(self, state, orders):
        return None

    def result(self, state):
        return None if self.decision(state) else Result.from_scores(state.points)

    def losses(self, events):
        return iter(())

    def dump_scenario(self, scenario):
        return dump(scenario)

    def load_scenario(self, data):
        return load(data, Scenario)

    def dump_state(self, state):
        return {"points": list(state.points), "made": state.made}

    def load_state(self, data, scenario):
        return load(data | {"scenario": scenario}, State)

    def load_events(self, data, scenario):
        return load(data, tuple[Scored, ...])


@pytest.fixture(params=[Race, ReleasedRace])
def race(request, monkeypatch):
    monkeypatch.setattr(registry, "RULESETS", dict(registry.RULESETS))
    registry.register(request.param())
    return registry.ruleset_named("race")


def released_race_with(**methods):
    return type("AbleRace", (ReleasedRace,), methods)()


def test_a_slug_cannot_be_registered_twice(race):
    with pytest.raises(ValueError, match="'race' is already registered"):
        registry.register(Race())


@pytest.mark.parametrize("pilot", ["rookie", "veteran", "ace"])
def test_a_pilot_that_looks_ahead_prefers_a_d6_to_one_point(race, pilot):
    assert pilot_named(race, pilot)(race, START, Random(0)).action == "roll"


def test_a_registered_game_can_be_simulated(race):
    *_, tally = simulate(Match("race", race.dump_scenario(SPRINT), ("ace", "random"), 1, swap=True), 5)
    assert (tally.games, sum(tally.wins) + tally.draws, tally.decisions) == (5, 5, 5 * 4)


def test_a_game_makes_a_record_that_opens_and_verifies(race):
    pilots = dict.fromkeys(("Blue", "Red"), pilots_for(race)["rookie"])
    game = list(play_out(race, SPRINT, pilots, ScriptedDice(6, 1, 2, 3), Random(0)))
    record = read_record(write_record(record_of(race, SPRINT, {}, game)), registry.ruleset_named)
    verify(record, race)
    assert record.rows[-1].state == {"points": [6 + 2, 1 + 3], "made": 4}
    assert record.ending.winner == 0


def test_a_game_that_declares_no_ability_has_none(race):
    assert (kills_in(race, START), decisive_lead(race, SPRINT)) == ((0, 0), 10)
    assert handicaps_for(race, SPRINT) == ()
    assert not isinstance(race, Handicapped)
    assert forecasts_of(race) is None


def test_a_released_ruleset_still_gives_its_measures_and_handicaps_by_having_the_methods():
    race = released_race_with(
        kills=lambda self, state: (2, 1),
        decisive_lead=lambda self, scenario: 7,
        handicaps=lambda self, scenario: [0, 1],
        with_handicap=lambda self, scenario, points: scenario,
    )
    assert kills_in(race, START) == (2, 1)
    assert decisive_lead(race, SPRINT) == 7
    assert handicaps_for(race, SPRINT) == [0, 1]


def test_a_released_ruleset_still_gives_forecasts_by_having_the_methods():
    after = replace(START, made=1)
    race = released_race_with(
        outcomes=lambda self, state, action: [(1.0, replace(state, made=state.made + 1))],
        foreseen=lambda self, state, random: ("step",),
    )
    assert outcomes(race, START, ("roll",), 0) == [(1.0, after)]
    assert forecasts_of(race).foreseen(START, Random(0)) == ("step",)


def test_a_released_ruleset_still_gives_reckonings_by_having_the_method():
    race = released_race_with(reckon=lambda self, state, action: [(1.0, state, "step")])
    assert reckoned_outcomes(race, START, ("roll",), 0) == [(1.0, State(SPRINT, (1, 0), 1))]


def test_a_released_ruleset_still_gives_insight_by_having_the_method():
    search = Search(released_race_with(insight=lambda self, state: 100), START, Random(0))
    assert search.weigh(("step",)).worth == 1 + 100


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_released_ruleset_still_sets_the_rounds_of_a_line(rounds):
    search = Search(released_race_with(rounds=rounds), START, Random(0))
    search.played_out(search.weigh(("step",)), Effort(1000, 2))
    # After the step, each side's move weighs a step and the six faces of a roll.
    assert search.positions == 1 + (2 * rounds - 1) * 7


def test_a_folder_lists_its_scenarios_by_rank_and_then_by_file_name(tmp_path):
    for name, moves in {"02-alps": 4, "01-zuider-zee": 4, "00-marathon": 40}.items():
        (tmp_path / f"{name}.toml").write_text(f'title = "{name}"\nmoves = {moves}')
    (tmp_path / "notes.txt").write_text("Not a scenario")

    class Shipped(Race):
        scenario_folder = tmp_path

        def scenario_rank(self, scenario):
            return scenario.moves

    assert list(Shipped().scenarios()) == ["zuider-zee", "alps", "marathon"]


def test_the_default_storage_refuses_data_of_the_wrong_shape():
    state = Race().setup(SPRINT, SeededDice(0)).state
    with pytest.raises(InvalidData, match=r"Give a whole number - at `\$.made`"):
        Race().load_state(Race().dump_state(state) | {"made": "two"}, SPRINT)
    with pytest.raises(InvalidData, match=r"missing required field `points` - at `\$\[0\]`"):
        Race().load_events([{"event": "Scored"}], SPRINT)
