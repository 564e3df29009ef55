"""The released address of `games.boards.drawing.hexmap`, which is kept for games written against it."""

from games.boards.drawing.hexmap import CORNERS, Point, bounds, centre, line_through, outline, pair

__all__ = ["CORNERS", "Point", "bounds", "centre", "line_through", "outline", "pair"]
