"""The words and marks that are particular to Fighter Duel Lite's table."""

from games.boards.contract import Mark
from rules.fighter_duel_lite.board import FAST, MOST_ENERGY

KEY = (
    Mark(
        "Shot 3 pts",
        "This game has no dice, so a shot is the points that the move is sure to score. Ending on an enemy "
        "knocks him out, for 3 points on his heading or 2 at 60°. Ending just behind him scores 1.",
    ),
    Mark(
        "Risk 2 pts",
        "Risk is the most that any one enemy can score against this fighter before it flies again. "
        "It assumes that his friends, and those of yours who have yet to fly, are out of the way.",
    ),
    Mark("Your gun zone", "If an enemy is in this hex, at your height and flying away, you score 1 point."),
    Mark("skilled", "A skilled pilot can fly far left or far right, and can turn in a straight climb."),
    Mark(
        "low, mid, high", "These are the three heights, 500 feet apart. You can hit only at your own height."
    ),
    Mark(
        "energy 3",
        f"Energy is speed, from 1 to {MOST_ENERGY}. A dive adds 3 for each step, a climb costs 3 and a turn "
        f"costs 2. The engine adds 1 while energy is below {FAST}.",
    ),
    Mark(
        "fast",
        f"The fighter has energy {FAST} or more. It flies an extra hex unless it climbs, and it can climb "
        "or dive two steps at once.",
    ),
    Mark("Dashed ring", "This fighter has yet to fly. Pick it on the map or in the panel to fly it next."),
    Mark("flown", "The fighter has already moved in this turn."),
    Mark("Banked wings", "The fighter turned in its last move. That does not limit its next move."),
)
