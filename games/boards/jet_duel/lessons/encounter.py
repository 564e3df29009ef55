"""The position from which the first fight begins."""

from functools import cache

from games.boards.jet_duel.lessons.exercise import BANDIT, EAST, LEADER, SOUTH_EAST, at, flight, opening
from rules.jet_duel.scenario import Band, Scenario, Skill, Terrain
from rules.jet_duel.state import State

# The MiGs cross ahead and turn to meet a jet that flies straight, so a shot comes at about turn 4.
OURS = ("f-16c", at("P18", "3.2", EAST, 18), at("M21", "3.2", EAST, 18))
THEIRS = ("mig-17c", at("NN16", "2.4", SOUTH_EAST, 12), at("PP12", "2.4", SOUTH_EAST, 12))


@cache
def start() -> tuple[Scenario, State]:
    scenario = Scenario(
        title="Your first fight",
        briefing="You lead two modern fighters against two old MiGs with novice pilots. The computer flies "
        "your wingman.",
        notes="The forces, the position and the head start are our own invention, chosen to favour you.",
        year=1985,
        band=Band.LOW,
        terrain=Terrain.HILLS,
        climate="dry",
        weather="clear",
        sun="none",
        # The solitaire rules allow the computer's side no smaller head start.
        handicap=(0, 0.5),
        flights=(
            flight("Your flight", LEADER, Skill.VETERAN, OURS),
            flight("Bandits", BANDIT, Skill.GREEN, THEIRS),
        ),
    )
    return opening(scenario, (LEADER,))
