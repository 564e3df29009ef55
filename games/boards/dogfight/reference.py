"""Dogfight's rules reference. Its chapters are in templates/boards/dogfight/rules/."""

from collections.abc import Iterable

from games.boards.contract import Context
from games.boards.contract.reference import Reference, Table, modifier_table
from games.boards.dogfight import wording
from games.boards.dogfight.geometry import BOX_HEIGHT, BOX_WIDTH, outline, placing, top_of
from rules.dogfight import combat
from rules.dogfight.board import CLIMB, DIVE, LEFT, MIDDLE, RIGHT, Pose, row_name
from rules.dogfight.movement import handling_of, repertoire
from rules.dogfight.scenario import Altitude, Bombers, Traits, Weather
from rules.dogfight.state import TURNS
from rules.dogfight.weather import cloud_rows

WHEN = {
    "firing on bombers": "Not against fighter bombers or kamikazes.",
    "same pitch and heading": "A tail attack. It helps the bombers’ gunners too.",
    "opposite headings, not both level": "A glancing pass, for whoever fires.",
    "out of the Sun": "For the moving flight, against fighters only.",
    "weak fighters": "For the weak flight’s own fire.",
    "light bombers": "For their own fire, unless their forward guns bear.",
}


def _diagram(
    title: str, caption: str, pieces: Iterable[tuple[int, str, Pose]], ends: Iterable[Pose] = ()
) -> Context:
    """Return a diagram's template context. Every diagram shows the same four columns and three rows."""
    return {
        "title": title,
        "caption": caption,
        "top": top_of(6),
        "width": 4 * BOX_WIDTH,
        "height": 3 * BOX_HEIGHT,
        "blocks": outline({end.block for end in ends}),
        "pieces": [(side, shape, placing(pose)) for side, shape, pose in pieces],
    }


def _reach(title: str, caption: str, start: Pose) -> Context:
    ways = repertoire(start, handling_of(Traits(), 0, Altitude.MEDIUM)).flyable.values()
    ends = [end for way in ways if (end := way.end_from(start)).y >= 4]
    return _diagram(title, caption, [(0, "inline", start)], ends)


def _modifiers() -> Table:
    aspect, bombers = combat.Aspect(False, False, False), Bombers(aircraft="Any")
    rows = (
        *combat.modifiers_at_bombers(Traits(), bombers, aspect),
        *combat.modifiers_at_fighters(Traits(), aspect, False),
        *combat.modifiers_from_bombers(bombers, aspect, False),
    )
    return modifier_table("Modifiers to the die", rows, WHEN)


def _clouds() -> Table:
    rows = [
        [name]
        + [
            " and ".join(map(row_name, sorted(cloud_rows(weather, altitude))))
            for weather in (Weather.LOW_CLOUD, Weather.HIGH_CLOUD)
        ]
        for altitude, name in wording.ALTITUDES.items()
    ]
    return Table("Rows that hold cloud", ("The raid", "On a 5", "On a 6"), rows)


def _figures() -> dict[str, object]:
    depth = [
        (1, "medium", Pose(1, 5, MIDDLE)),
        (1, "inline", Pose(1, 5, LEFT)),
        (1, "inline", Pose(1, 5, RIGHT)),
    ]
    return {
        "depth": _diagram(
            "Three deep",
            "Escorts in the far and near lanes, level with their bombers, and an interceptor above.",
            [*depth, (0, "radial", Pose(3, 6, MIDDLE, -1, DIVE))],
        ),
        "level": _reach("From level flight", "The seven blocks within reach.", Pose(0, 5, MIDDLE)),
        "climb": _reach("From a climb", "There is only one.", Pose(0, 5, MIDDLE, pitch=CLIMB)),
        "modifiers": _modifiers(),
        "clouds": _clouds(),
        "turns": TURNS,
        "to_hit": combat.TO_HIT,
        "to_hit_twice": combat.TO_HIT_TWICE,
    }


REFERENCE = Reference(
    designer="Phil Sabin",
    chapters={
        "overview": "The game in brief",
        "sequence": "Order of play",
        "movement": "Flying",
        "stacking": "Where a move may end",
        "combat": "Combat",
        "victory": "Winning",
        "setup": "Setting up",
        "weather": "Sun and cloud",
        "bombers": "Kinds of raid",
        "fighters": "Kinds of fighter",
        "notation": "Notation",
    },
    figures=_figures,
)
