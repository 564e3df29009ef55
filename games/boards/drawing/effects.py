"""The steps of an animation that leave every piece where it is. docs/adding-a-game.md lists all the steps."""

from games.boards.contract import Context
from games.boards.drawing.hexmap import Point


def tracer(origin: Point, target: str | int) -> Context:
    return {"do": "tracer", "piece": target, "from": origin}


def burst(piece: str | int) -> Context:
    return {"do": "burst", "piece": piece}


def call(piece: str | int, text: str) -> Context:
    return {"do": "call", "piece": piece, "text": text}
