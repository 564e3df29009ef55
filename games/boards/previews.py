"""Preview templates that any game can give to `Choices.show`, and the data, or view, that each one draws."""

from collections.abc import Iterable
from typing import NamedTuple

from games.boards.contract.choices import Odds
from games.boards.drawing.projection import Place, Projection, is_westward

COMMIT = "table/previews/commit.html"
"""Labels the commit button. Its view is the label, or a `Commit`."""

AIM = "table/previews/aim.html"
"""Draws rings around targets. Its view is a tuple of `Aim`."""

AREAS = "table/previews/areas.html"
"""Draws hexes to click. Its view is a tuple of `Area`, and ground.html defines their shape as #hex."""

ATTACK = "table/previews/attack.html"
"""Shows an attack's odds. Its view is an `Attack`."""

ENERGY = "table/previews/energy.html"
"""Shows a bar of the speed or energy that the move would leave. Its view is an `Energy`."""

GHOST = "table/previews/ghost.html"
"""Draws the planned path, and the aircraft as it would end. Its view is a `Ghost`."""

NOTES = "table/previews/notes.html"
"""Shows remarks and warnings. Its view is a tuple of `Note`, which `fitted` cuts down to size."""

MOST_NOTES, MOST_LETTERS = 3, 190
"""A phone has room for this many notes with a tone, and for about this many letters in them all."""

PROFILE = "table/previews/profile.html"
"""Marks the planned height in the side view. Its view is a `Height`."""

TAGS = "table/previews/tags.html"
"""Rewords the tags, when the player picks who is to move. Its view is a tuple of (piece's ID, `Tag`)."""


class Aim(NamedTuple):
    """A ring around a target. Points are "x y", and `pick` is what a click picks, as "GROUP_INDEX:WORD"."""

    pick: str
    origin: str
    target: str
    chosen: bool


class Area(NamedTuple):
    """A destination. It shows its `odds` if it has any, and otherwise its `name`."""

    pick: str
    at: str
    name: str
    odds: Odds | None = None
    notation: str = ""
    look: str = ""


class Commit(NamedTuple):
    label: str
    then: str = ""
    """What follows, in smaller letters, such as "then throttle and fire"."""


class Setting(NamedTuple):
    """One entry of a plan's menu: the action, its words, and the value at which it leaves the bar."""

    action: str
    text: str
    value: str


class Plan(NamedTuple):
    """A menu that sets, before the dice are rolled, the action to play if the move has a certain outcome."""

    outcome: str
    label: str
    settings: tuple[Setting, ...]
    chosen: str


class Energy(NamedTuple):
    """A bar from 0 to the end of its last zone. It is solid up to the lesser value, and hatched beyond."""

    title: str
    zones: tuple[tuple[str, str], ...]
    """Each zone is its name, such as "speed 3", and the value at which it ends."""
    values: tuple[str, ...]
    """The one or two values at which the move may end."""
    summary: str = ""
    """The values in words, such as "16½ if you turn, 22½ if you fail"."""
    plans: tuple[Plan, ...] = ()
    """A menu for each value, which replaces the summary. The move is then committed with its sequel."""


class Ghost(NamedTuple):
    """A planned move. If `relative`, its points are measured from `Choices.origin`, so it can be reused."""

    path: str
    """The path, as SVG. `drawing.hexmap.curve_through` makes a smooth one."""
    at: str
    angle: str
    art: str
    """The address of the aircraft's outline, from `drawing.aircraft.address`."""
    zone: str = ""
    """The SVG path around whatever the guns would then cover."""
    zone_name: str = "Your gun zone"
    relative: bool = False
    mirrored: bool = False
    """The aircraft is seen from the side and flies to the left, so it is mirrored before it is turned."""


class Attack(NamedTuple):
    title: str
    odds: tuple[tuple[str, str], ...]
    """Each pair is a figure, and what that figure is the chance of."""
    modifiers: str
    caveat: str = ""


class Note(NamedTuple):
    text: str
    tone: str = ""
    """The tone is "good", "warn" or "danger". A note with none is a remark, which a small screen omits."""
    lead: str = ""
    """The opening words, in bold, such as "MiG wing is behind you with missiles."."""
    aid: bool = False
    """The note tells of shot or risk, so a game without aids leaves it out."""


def fitted(notes: Iterable[Note | None]) -> tuple[Note, ...]:
    """Keep the notes that a phone has room for. They must be given with the most important first."""
    kept, room = list[Note](), MOST_LETTERS
    for note in filter(None, notes):
        if (letters := len(note.lead) + len(note.text)) <= room and len(kept) < MOST_NOTES:
            kept.append(note)
            room -= letters
    return tuple(kept)


class Height(NamedTuple):
    """Where a planned move ends, for the side view. Release 0.1.0 used `height` and `westward`."""

    x: str
    height: str
    westward: bool
    y: str = ""
    level: str = ""
    """The height in the game's own steps."""
    reach: int | None = None
    """The steps up or down that the guns would reach, if they could then fire."""

    @classmethod
    def of(cls, projection: Projection, place: Place, heading: float, reach: int | None = None) -> "Height":
        x, y = map(str, projection.point(place))
        return cls(x, "", is_westward(heading), y, projection.level(place), reach)
