"""The game's figures in a player's words."""

from games.boards import phrases
from games.boards.contract import SIDE_COLOURS
from rules.dogfight import board
from rules.dogfight.board import CLIMB, DIVE, HEADINGS, LEVEL, Block, Pose, box_name
from rules.dogfight.combat import FACES, Volley
from rules.dogfight.movement import FEWEST_BLOCKS, MOST_BLOCKS
from rules.dogfight.scenario import Altitude, BomberKind, Scenario, Traits, Weakness, Weather

FLYING = {CLIMB: "climbing", LEVEL: "level", DIVE: "diving"}
LANES = {board.LEFT: "far", board.MIDDLE: "middle", board.RIGHT: "near"}
"""The lanes as the viewer sees them. The rulebook names them as the bombers do: left, middle and right."""
SQUADRONS = {
    1: ("bombers",),
    2: ("low squadron", "high squadron"),
    3: ("low squadron", "middle squadron", "high squadron"),
}
ALTITUDES = {
    Altitude.MEDIUM: "Medium altitude",
    Altitude.LOW: "Low altitude",
    Altitude.VERY_LOW: "Very low altitude",
}
WEATHERS = {
    Weather.NONE: "No Sun or cloud",
    Weather.ROLL: "Sun or cloud by a die",
    Weather.SUN_BACK_LEFT: "Sun behind, far side",
    Weather.SUN_BACK_RIGHT: "Sun behind, near side",
    Weather.SUN_FRONT_LEFT: "Sun ahead, far side",
    Weather.SUN_FRONT_RIGHT: "Sun ahead, near side",
    Weather.LOW_CLOUD: "Low cloud",
    Weather.HIGH_CLOUD: "High cloud",
}
BOMBERS = {
    BomberKind.LIGHT: "light bombers",
    BomberKind.MEDIUM: "medium bombers",
    BomberKind.HEAVY: "heavy bombers",
    BomberKind.LATE_HEAVY: "late heavy bombers",
    BomberKind.FIGHTER_BOMBER: "fighter bombers",
    BomberKind.KAMIKAZE: "kamikazes",
}
WEAKNESSES = {Weakness.NEVER: "", Weakness.ALWAYS: "weak", Weakness.AGAINST_FIGHTERS: "weak against fighters"}


def piece(scenario: Scenario, unit: int) -> str:
    each = scenario.units[unit]
    return f"{SIDE_COLOURS[each.side]}-{each.letter}"


def hits(number: int) -> str:
    return f"{number or 'no'} hit{'s' * (number > 1)}"


def result(number: int) -> str:
    return hits(number) if number else "missed"


def name(scenario: Scenario, unit: int) -> str:
    """Return a unit's plain name, such as "Spitfire A" or "Low squadron"."""
    each = scenario.units[unit]
    return SQUADRONS[len(scenario.stations)][int(each.letter) - 1].capitalize() if each.station else each.name


def called(scenario: Scenario, unit: int) -> str:
    """Return a unit's name for the middle of a sentence, such as "Spitfire A" or "the low squadron"."""
    return f"the {name(scenario, unit).lower()}" if scenario.units[unit].station else name(scenario, unit)


def roll(volley: Volley | None, hits: int = 1) -> str:
    """Return the roll with which a volley scores this many hits, such as "4+" or "6", or "" if none does."""
    least = volley.least_roll(hits) if volley else None
    return f"{least}{'+' * (least < FACES[-1])}" if least else ""


def speed(pitch: int, of: Traits) -> str:
    """Return the boxes that a flight moves if it starts with this pitch, such as "speed 1"."""
    fewest, most = FEWEST_BLOCKS[pitch], min(MOST_BLOCKS[pitch], 2 if of.slow else 3)
    return f"speed {fewest}" + f"–{most}" * (most > fewest)


def feet(rows: int) -> str:
    return f"{1000 * abs(rows):,} ft"


def height(rows_above: int) -> str:
    return f"{feet(rows_above)} {'above' if rows_above > 0 else 'below'}" if rows_above else "same height"


def lane(pose: Pose) -> str:
    return f"{LANES[pose.lane]} lane"


def bearing(viewer: Pose, other: Pose) -> str:
    """Return another unit's range and aspect, as in "2 boxes ahead, near lane, closing"."""
    ahead = (other.x - viewer.x) * viewer.heading
    along = (
        f"{phrases.counted(abs(ahead), 'box')} {'ahead' if ahead > 0 else 'behind'}" if ahead else "abreast"
    )
    where = "same block" if other.block == viewer.block else f"{along}, {lane(other)}"
    if other.heading == viewer.heading:
        return f"{where}, same heading"
    return f"{where}, {'oncoming' if ahead >= 0 else 'going away'}"


def from_the_bombers(scenario: Scenario, pose: Pose) -> str:
    """Return a place as seen from the lowest squadron, as in "1 box behind the bombers, same height"."""
    bombers = scenario.stations[0]
    ahead = pose.x - bombers.x
    along = f"{phrases.counted(abs(ahead), 'box')} {'ahead of' if ahead > 0 else 'behind'}"
    return f"{along if ahead else 'abreast of'} the bombers, {height(pose.y - bombers.y)}, {lane(pose)}"


def place(block: Block) -> str:
    """Return a block's name in the rulebook's notation, such as "M6 middle"."""
    x, y, lane = block
    return f"{box_name(x, y)} {board.LANES[lane]}"


def whereabouts(pose: Pose) -> str:
    return f"{place(pose.block)}, {FLYING[pose.pitch]} {HEADINGS[pose.heading]}"


def traits(of: Traits) -> str:
    return ", ".join(filter(None, ("heavy" * of.heavy, "slow" * of.slow, WEAKNESSES[of.weak])))


def itemised(volley: Volley) -> str:
    return phrases.itemised(volley.modifiers, "no modifier")
