"""Small hex pictures for the rules reference."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from django.template.loader import render_to_string

from games.boards.drawing.hexmap import bounds, centre, line_through, outline
from rules.core.hexes import Hex


@dataclass(frozen=True)
class Area:
    """A set of tinted hexes. Each also bears the `mark`, so that nobody has to rely on colour."""

    hexes: Collection[Hex]
    mark: str
    meaning: str = ""
    """What the mark means, for the diagram's key."""
    tone: Literal["blue", "red", "good", "warn", "muted"] = "blue"

    @property
    def outline(self) -> str:
        return outline(self.hexes)

    @property
    def centres(self) -> list[tuple[int, int]]:
        return [centre(place) for place in sorted(self.hexes)]


@dataclass(frozen=True)
class Piece:
    hex: Hex
    degrees: int
    """The heading, in degrees clockwise from pointing right."""
    silhouette: str
    """The piece's family of aircraft, or the ID of its silhouette if the diagram has a `sprite`."""
    side: int = 0
    ghost: bool = False

    @property
    def transform(self) -> str:
        x, y = centre(self.hex)
        return f"translate({x} {y}) rotate({self.degrees})"


@dataclass(frozen=True)
class Diagram:
    """A picture that `{{ diagram }}` draws. Several go side by side in a `<div class="diagrams">`."""

    title: str
    caption: str
    """What the picture shows, in words."""
    hexes: Collection[Hex]
    areas: Sequence[Area] = ()
    pieces: Sequence[Piece] = ()
    paths: Sequence[Sequence[Hex]] = ()
    sprite: str = ""
    """A static SVG file to use in place of the shared art. Its shapes point along +x and fit a hex."""

    def __str__(self) -> str:
        context = {
            "diagram": self,
            "view_box": bounds([centre(place) for place in self.hexes], 32),
            "grid": "".join(outline({place}) for place in sorted(self.hexes)),
            "paths": [line_through(map(centre, path)) for path in self.paths],
        }
        return render_to_string("reference/diagram.html", context)


def hexes_within(middle: Hex, radius: int) -> list[Hex]:
    span = range(-radius, radius + 1)
    square = (Hex(middle.q + q, middle.t + t) for q in span for t in span)
    return [place for place in square if middle.distance(place) <= radius]
