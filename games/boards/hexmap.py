"""The import path that `games.boards.drawing.hexmap` was released under, kept for games that use it."""

from games.boards.drawing.hexmap import CORNERS, Point, bounds, centre, line_through, outline, pair

__all__ = ["CORNERS", "Point", "bounds", "centre", "line_through", "outline", "pair"]
