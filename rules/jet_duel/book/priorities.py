"""The solitaire system as data, for a reference page. A pilot's reasons begin with these codes."""

from msgspec import Struct

from rules.jet_duel.book.altitude import THICK_AIR


class Priority(Struct, frozen=True):
    code: str
    description: str


class Stage(Struct, frozen=True):
    title: str
    priorities: tuple[Priority, ...]
    """The stage's priorities, with the highest first."""
    note: str = ""
    """An explanation of a term that the descriptions use."""


def _numbered(title: str, prefix: str, *descriptions: str, note: str = "") -> Stage:
    return Stage(title, tuple(Priority(f"{prefix}{n}", text) for n, text in enumerate(descriptions, 1)), note)


def _unnumbered(title: str, *descriptions: str) -> Stage:
    return Stage(title, tuple(Priority(title, text) for text in descriptions))


STAGES = (
    _numbered(
        "Opponent",
        "OP",
        "The missile that is coming for him.",
        "The jet that his own radar missile is chasing.",
        "A guns threat that is 3 hexes and 3 steps or less from one of his front hexes.",
        "A jet in his frontal arc that he would get to shoot at, if his turn came off.",
        "A missile carrier that points at him from behind, no more than 10 hexes off.",
        "The nearest jet, in hexes plus steps, where it leads by half his awareness roll or more.",
        "The jet flying most nearly his own way.",
        note="A guns threat flies within 60 degrees of his heading and has that front hex anywhere ahead, "
        "or flies 120 degrees off and has it in its frontal arc. He does not count the enemy's ammunition.",
    ),
    _numbered(
        "Altitude",
        "AP",
        "Stay within the levels in play.",
        "Dive away from a missile. Make it steep if the missile is behind.",
        "Go steep: either way if about to pass him, or up at airspeed 4 in thick air if he is behind.",
        "Nothing steep unless the range is at most twice the gap in steps, and no climbing at airspeed 2.",
        "Get as near as possible to the height of a jet that is ahead and 12 hexes off or less.",
        "Seek the best turning speed: dive at airspeed 2, dive at 3 in thin air, climb at 4 in thick air.",
        "Change height as little as possible.",
        note="By turn type, thick air reaches up to level "
        + ", ".join(f"{level} for {turn_type}" for turn_type, level in THICK_AIR.items())
        + ". Above that it is thin.",
    ),
    _numbered(
        "Flight",
        "FP",
        "Step off a hexrow that he shares with the missile.",
        "Close the range.",
        "Make for the rear arc of a jet that flies 60 degrees off his heading, if he began with a lock.",
        "Keep away from the opponent's frontal arc, except from within its rear arc.",
        "Go the same way as in the last hex.",
        "Follow his bank, except when the opposing jet is in his frontal arc.",
        "Keep his farthest friend about 8 hexes off, or 12 in a flight of four.",
    ),
    _numbered(
        "Heading",
        "HP",
        "Show the missile a front quarter. Failing that the nose, and failing that a rear quarter.",
        "End with the opponent in his frontal arc.",
        "With the opponent ahead or in his hex anyway, hold on for a launch; turn only to improve his aim.",
        "Turn. Given both ways, take the one toward the opponent's heading.",
    ),
    _unnumbered(
        "Edge",
        "He never leaves the board: he takes the other front hex, or stops and turns without a roll.",
        "He never turns to face the edge.",
    ),
    _unnumbered(
        "Stacking",
        "He changes his last hex, or more, to miss a forbidden stack. Against the edge he stops early.",
        "He sets AP3 aside to stop short in his opponent's hex, when that gives him a gun shot.",
        "Without guns to fire, he never stacks with an enemy.",
    ),
    _unnumbered(
        "Speed",
        "He brakes only to stop short, and then by 3 points.",
        "He keeps the afterburner off while a heat seeker is after him.",
        "He lights it after a turn, at airspeed 2, or when he would otherwise slow to airspeed 2.",
    ),
    _unnumbered(
        "Combat",
        "With a missile after him he neither shoots nor guides, unless it is too close to work.",
        "He needs 3 hexes to launch from the rear arc, 5 from a rear quarter, 8 from ahead (HW, HA: 1 less).",
        "He prefers a heat seeker, unless he is in cloud or haze or its target is up-sun.",
        "He launches radar missiles in pairs, except the Sparrow F and M, and guides them when he can.",
        "He fires guns unless he has a launch at a jet that is as near or nearer.",
        "Only a green pilot fires guns at a modifier of −3 or worse.",
        "Between targets, he takes the one flying most nearly his own way.",
    ),
)
