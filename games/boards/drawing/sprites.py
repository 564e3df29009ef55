"""Reading aircraft art from static SVG files, so that a picture can embed it."""

from base64 import b64encode
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from django.contrib.staticfiles import finders
from django.utils.safestring import SafeString, mark_safe


@cache
def art_in(path: str) -> SafeString:
    return mark_safe(Path(str(finders.find(path))).read_text(encoding="utf-8"))


@cache
def picture_address(path: str) -> str:
    """Return an address that holds a static WebP picture itself, for a file that opens without the site."""
    return f"data:image/webp;base64,{b64encode(Path(str(finders.find(path))).read_bytes()).decode()}"


@cache
def silhouettes_in(path: str) -> dict[str, SafeString]:
    """Return the markup of each shape in a sprite, by ID. A picture that can be saved must embed them."""
    # Without its namespace, the sprite's elements are written back unprefixed.
    sprite = ElementTree.fromstring(art_in(path).replace(' xmlns="http://www.w3.org/2000/svg"', ""))
    return {
        group.attrib["id"]: mark_safe("".join(ElementTree.tostring(part, "unicode") for part in group))
        for group in sprite.iterfind(".//g[@id]")
    }
