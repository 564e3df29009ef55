"""The paths of a flight as the panel draws and names them."""

from functools import lru_cache

from msgspec.structs import replace

from rules.jet_duel.paths import Airspace, hexes_along
from rules.jet_duel.routes import Route
from rules.jet_duel.state import Jet


def lean(path: str) -> int:
    """Count how many more of a path's hexes are to the right than to the left."""
    return path.count("R") - path.count("L")


def path_name(path: str) -> str:
    side = "right" if lean(path) > 0 else "left"
    return "Straight" if not lean(path) else f"Far {side}" if abs(lean(path)) > 2 else side.capitalize()


@lru_cache
def evenly(path: str) -> str:
    """Return a path to the same hex with its left and right steps evenly mixed, as in real flight."""
    share = path.count("R") / max(1, len(path))
    return "".join("LR"[int((n + 1) * share + 0.49) - int(n * share + 0.49)] for n in range(len(path)))


def woven(jet: Jet, route: Route, airspace: Airspace) -> Route:
    """Return the route with its steps evenly mixed, unless that would leave the airspace."""
    path = evenly(route.path)
    return (
        replace(route, path=path) if airspace.issuperset(hexes_along(jet.hex, jet.heading, path)) else route
    )
