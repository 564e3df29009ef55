"""Converting clocks and offers between the API's shapes and the site's."""

from typing import Any

from msgspec.structs import asdict

from games.api.schemas import ClockIn
from games.play.clocks.time_controls import Correspondence, Live, TimeControl
from games.play.models import Game
from games.play.refusals import Illegal


def control_from(clock: ClockIn | None) -> TimeControl | None:
    if clock is None:
        return None
    if clock.bank and not clock.days:
        return Live(clock.bank, clock.increment)
    if clock.days and not clock.bank and not clock.increment:
        return Correspondence(clock.days)
    raise Illegal("clock: Give either `bank`, with any `increment`, or `days`.", "request")


def clock_of(game: Game) -> dict[str, Any] | None:
    if game.control is None:
        return None
    if (clock := game.clock) is None:
        return {**asdict(game.control), "left": [game.control.bank] * 2, "running": None}
    running = clock.side if clock.running and not clock.held_for(game.now) else None
    return {
        **asdict(game.control),
        "left": [round(left, 3) for left in clock.left(game.now)],
        "running": running,
    }


def offers_of(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "kind": kind,
            "side": offer.side,
            "seconds": max(0, offer.until - game.now) if kind == "claim" else offer.seconds,
        }
        for kind, offer in game.offers.items()
    ]
