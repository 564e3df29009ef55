"""Turns SVG into PNG. Worker processes import this, so it must not need Django."""

import resvg_py


def png_of(svg: str) -> bytes:
    """Draw a picture. Call this in a worker, because resvg stops every other thread while it draws."""
    # Plain smoothing takes half the time of resvg's usual kind.
    return resvg_py.svg_to_bytes(
        svg, skip_system_fonts=True, style_sheet="image { image-rendering: smooth; }"
    )
