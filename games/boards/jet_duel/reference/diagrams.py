"""The reference's pictures. The engine decides which hexes each one marks."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from games.boards.drawing.diagrams import Area, Diagram, Piece, hexes_within
from games.boards.jet_duel.reference.position import EAST, ORIGIN, jet
from rules.core.hexes import Hex
from rules.jet_duel.aircraft import Guidance
from rules.jet_duel.arcs import Quadrant, front_hexes, in_fire_zone, in_visual_arc, quadrant
from rules.jet_duel.launching import aspect_bar
from rules.jet_duel.paths import hexes_along
from rules.jet_duel.state import Jet
from rules.jet_duel.units import Hand

AROUND = hexes_within(ORIGIN, 3)
AHEAD = [place for place in AROUND if place.q >= 0 and -1 <= place.q + 2 * place.t + 2 <= 5]
BLUE = Piece(ORIGIN, 0, "phantom")
RED = Piece(ORIGIN, 0, "mig-21", side=1)


def diagrams() -> dict[str, object]:
    return {
        "front_hexes": _front_hexes(),
        "paths": _paths(),
        "turn": _turn(),
        "quadrants": _quadrants(),
        "views": _views(),
        "fire_zone": _fire_zone(),
        "aspects": _aspects(),
    }


def _where(test: Callable[[Hex], object]) -> list[Hex]:
    return [place for place in AROUND if place != ORIGIN and test(place)]


def _track(path: str) -> Sequence[Hex]:
    return [ORIGIN, *hexes_along(ORIGIN, EAST, path)]


def _front_hexes() -> Diagram:
    areas = [Area([place], mark) for place, mark in zip(front_hexes(ORIGIN, EAST), "LR", strict=True)]
    caption = "A jet points at a corner, with one hex to the left of its nose and one to the right."
    return Diagram("Front hexes", caption, hexes_within(ORIGIN, 1), areas, [BLUE])


def _paths() -> Diagram:
    areas = [Area([_track(path)[-1]], path) for path in ("LLL", "LLR", "LRR", "RRR")]
    caption = "There are four places to end. The dots go left, left, right; LRL and RLL end in the same hex."
    return Diagram("Flying three hexes", caption, AHEAD, areas, [BLUE], [_track("LLR")])


def _turn() -> Diagram:
    track = _track("RRR")
    pieces = [Piece(ORIGIN, 0, "phantom", ghost=True), Piece(track[-1], 60, "phantom")]
    caption = (
        "The jet flies three hexes to the right on its old heading. Then it makes the roll and swings 60°."
    )
    return Diagram("A right turn", caption, AHEAD, pieces=pieces, paths=[track])


def _quadrants() -> Diagram:
    def hexes(wanted: Quadrant) -> list[Hex]:
        return _where(lambda place: quadrant(ORIGIN, EAST, place) is wanted)

    areas = [
        Area(hexes(Quadrant.FRONTAL_ARC), "F", "frontal arc"),
        Area(hexes(Quadrant.FRONT_QUARTER), "fq", "front quarters", "good"),
        Area(hexes(Quadrant.REAR_QUARTER), "rq", "rear quarters", "warn"),
        Area(hexes(Quadrant.REAR_ARC), "R", "rear arc", "red"),
    ]
    caption = "They run on to the edge of the board. Hexes exactly abeam belong to the rear quarters."
    return Diagram("The arcs around a jet", caption, AROUND, areas, [BLUE])


def _views() -> list[Diagram]:
    def view(title: str, caption: str, pilot: Jet) -> Diagram:
        seen = Area(_where(lambda place: in_visual_arc(pilot, place, pilot.altitude)), "•", "in view", "good")
        return Diagram(title, caption, AROUND, [seen], [BLUE])

    bubble = jet(bubble_canopy=True)
    return [
        view("Wings level", "Most pilots see the forward hemisphere.", jet(bubble_canopy=False, crew=1)),
        view("A good view aft", "A bubble canopy or a second seat adds the rear quarters.", bubble),
        view(
            "Banked right", "The same jet loses both quarters on its left.", replace(bubble, bank=Hand.RIGHT)
        ),
    ]


def _fire_zone() -> Diagram:
    firer = jet()
    zone = [place for place in AROUND if in_fire_zone(firer, 0, place, firer.altitude)]
    areas = [Area([ORIGIN], "", tone="red"), Area([p for p in zone if p != ORIGIN], "×", tone="red")]
    caption = "The jet’s own hex, and the frontal arc out to two hexes."
    return Diagram("The gun zone", caption, hexes_within(ORIGIN, 2), areas, [BLUE])


def _aspects() -> list[Diagram]:
    target = jet()

    def aspect(title: str, caption: str, guidance: Guidance) -> Diagram:
        allowed = Area(_where(lambda place: not aspect_bar(guidance, place, target)), "•", "launch from here")
        return Diagram(title, caption, AROUND, [allowed], [RED])

    return [
        aspect("HN and HW", "Only from the target’s rear arc.", Guidance.HN),
        aspect("RR", "From anywhere in its rear hemisphere.", Guidance.RR),
        aspect("HA and RA", "From any side.", Guidance.HA),
    ]
