"""Reading aircraft art from static SVG files, so that a picture can embed it."""

from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from django.contrib.staticfiles import finders
from django.utils.safestring import SafeString, mark_safe


@cache
def art_in(path: str) -> SafeString:
    return mark_safe(Path(str(finders.find(path))).read_text(encoding="utf-8"))


@cache
def silhouettes_in(path: str) -> dict[str, SafeString]:
    """Return the markup of each shape in a sprite, by ID. A picture that can be saved must embed them."""
    # Without its namespace, the sprite's elements are written back unprefixed.
    sprite = ElementTree.fromstring(art_in(path).replace(' xmlns="http://www.w3.org/2000/svg"', ""))
    return {
        group.attrib["id"]: mark_safe("".join(ElementTree.tostring(part, "unicode") for part in group))
        for group in sprite.iterfind(".//g[@id]")
    }
