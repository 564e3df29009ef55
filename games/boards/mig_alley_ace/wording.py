"""The game's terms, as players read them."""

from games.boards.phrases import counted
from rules.mig_alley_ace.state import IMPULSES, Manoeuvre, Marker, Plane, State

GAME = "mig-alley-ace"
MANOEUVRES = {
    Manoeuvre.TIGHT_LEFT: "tight left",
    Manoeuvre.LEFT: "left turn",
    Manoeuvre.STRAIGHT: "straight",
    Manoeuvre.RIGHT: "right turn",
    Manoeuvre.TIGHT_RIGHT: "tight right",
    Manoeuvre.LOOP: "half loop",
    Manoeuvre.ROLL_LEFT: "left roll",
    Manoeuvre.ROLL_RIGHT: "right roll",
}
HEADINGS = "north", "north-east", "south-east", "south", "south-west", "north-west"


def levels(change: int) -> str:
    return f"{'up' if change > 0 else 'down'} {abs(change)}" if change else "level"


def manoeuvre(placed: Marker) -> str:
    """Name a marker in a few words, such as "tight left, down 2"."""
    return MANOEUVRES[placed.manoeuvre] + (f", {levels(placed.levels)}" if placed.levels else "")


def marker(placed: Marker) -> str:
    ahead = f"{counted(placed.ahead, 'hex')} ahead" if placed.ahead else "in this hex"
    return f"{manoeuvre(placed)}, {ahead}"


def when(state: State, clock: int) -> str:
    """Name a time to come by its impulse, or by its turn if that is a later one."""
    turn, impulse = divmod(clock - 1, IMPULSES)
    if turn < state.turn:
        return f"in impulse {impulse + 1}"
    return "next turn" if turn == state.turn else f"in turn {turn + 1}"


def flight(facing: int, altitude: int, speed: int) -> str:
    return f"heading {HEADINGS[facing]} at level {altitude} and speed {speed}"


def contest(net: int) -> str:
    """Say what your die must do against the enemy's, when yours has `net` added and must be the higher."""
    if net > 1:
        return f"Your die may be up to {net - 1} below his."
    return f"Your die must beat his by {1 - net} or more." if net < 1 else "Your die must at least match his."


def damage(points: int) -> str:
    return f"hit for {points} damage" if points else "missed"


def bursts(plane: Plane) -> str:
    guns = plane.card.guns
    if guns and guns.ammunition:
        return counted(plane.ammunition, "gun burst")
    return "unlimited ammunition" if plane.ammunition else "unarmed"


def troubles(plane: Plane) -> list[str]:
    found = (
        ("out of control", plane.spinning),
        ("on fire", plane.burning),
        ("pilot wounded", plane.pilot_hits),
        ("structure hit", plane.structure_hits),
        ("engine hit", plane.engine_hits),
        ("crippled", plane.damage > plane.card.capacity),
        (f"carrying {plane.load}", plane.load),
    )
    return [text for text, applies in found if applies]
