"""What Jet Duel's lessons have in common: two pairs in a set position, and the rulebook's AI to fly them."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Literal

from msgspec.structs import replace

from games.boards.contract.lessons import Advice, Attempt, Lesson, Verdict
from games.boards.jet_duel.wording import with_names
from rules.core.dice import ScriptedDice
from rules.jet_duel import catalogue
from rules.jet_duel.actions import Action
from rules.jet_duel.ruleset import BOOK, JetDuel
from rules.jet_duel.scenario import Band, Flight, Placement, Scenario, Skill, Terrain
from rules.jet_duel.setup import deploy
from rules.jet_duel.state import State, Tally
from rules.jet_duel.units import Hand, Heading, SpeedPoints

Sortie = Attempt[State, Action]
Pair = tuple[str, Placement, Placement]
"""An aircraft's slug, and where the leader and his wingman are."""

LEADER, WINGMAN, BANDIT, FAR_BANDIT = 141, 143, 821, 823
NORTH_EAST, EAST, SOUTH_EAST, WEST = 0, 1, 2, 4
LEFT_THE_FIGHT = Verdict(False, "You flew out of the fight, and a jet that leaves cannot come back.")


def at(place: str, altitude: str, heading: int, points: float, bank: Hand = Hand.NEITHER) -> Placement:
    return Placement(
        hex=place, altitude=altitude, heading=Heading(heading), points=SpeedPoints(points), bank=bank
    )


def exercise(
    title: str,
    ours: Pair,
    theirs: Pair,
    advise: Callable[[Sortie], Advice[Action]],
    judge: Callable[[Sortie], Verdict | None],
    learners: tuple[int, ...] = (LEADER,),
    sun: Heading | Literal["none"] = "none",
    **about: str,
) -> Lesson:
    """Make a lesson that begins with the leader about to fly. `about` is its slug, summary, goal and rule.

    The learner's pilots are veterans, whose bonus takes most of the luck out of turning and awareness. The
    computer's jets are unarmed, so that no lucky shot can end a lesson. Leaving the fight fails it.
    """

    @cache
    def start() -> tuple[Scenario, State]:
        scenario = Scenario(
            title=f"Flight school: {title}",
            briefing="This training flight has no handicap, and the computer’s jets carry no ammunition.",
            notes="The position is our own invention.",
            year=1972,
            band=Band.LOW,
            terrain=Terrain.PLAINS,
            climate="dry",
            weather="clear",
            sun=sun,
            flights=(
                flight("Your flight", LEADER, Skill.VETERAN, ours),
                flight("Bandits", BANDIT, Skill.EXPERIENCED, theirs),
            ),
        )
        scenario, state = opening(scenario, learners)
        unarmed = {"bursts": 0, "heat_seekers": 0, "radar_missiles": 0}
        jets = tuple(replace(jet, **unarmed) if jet.solitaire else jet for jet in state.jets)
        return scenario, replace(state, jets=jets, tallies=(Tally(), Tally()))

    def verdict(sortie: Sortie) -> Verdict | None:
        found = LEFT_THE_FIGHT if any(sortie.state.jet(jet).fate for jet in learners) else judge(sortie)
        # A verdict may quote the rules, which call each jet by its ID.
        return found and Verdict(found.passed, with_names(sortie.state.scenario, found.why))

    seats = tuple(map(str, learners))
    return Lesson(title=title, start=start, seats=seats, pilot=BOOK, advise=advise, judge=verdict, **about)


def opening(scenario: Scenario, learners: Collection[int]) -> tuple[Scenario, State]:
    """Give the rulebook's AI every jet but the learner's, and put the leader at his first decision."""
    others = [jet for jet in (LEADER, WINGMAN, BANDIT, FAR_BANDIT) if jet not in learners]
    scenario = JetDuel().seated(scenario, {str(jet): BOOK for jet in others})
    return scenario, replace(deploy(scenario, ScriptedDice(), []), awareness_roll=10)


def flight(name: str, leader: int, skill: Skill, pair: Pair) -> Flight:
    aircraft = catalogue.aircraft()[pair[0]]
    return Flight(name=name, leader=leader, aircraft=aircraft, pilots=(skill, skill), placements=pair[1:])
