"""What play stores. Programs and migrations import these names, so none is ever renamed."""

from games.play.models.furballs import Flyer, Furball, Standing
from games.play.models.games import (
    SCENARIO_SWELLING,
    Game,
    Invitation,
    MoveQueue,
    Offer,
    Ruling,
    Seat,
    Status,
    StoredRow,
    new_game_id,
    new_token,
    pilot_label,
)
from games.play.models.uptime import Uptime

__all__ = [
    "SCENARIO_SWELLING", "Flyer", "Furball", "Game", "Invitation", "MoveQueue", "Offer", "Ruling", "Seat",
    "Standing", "Status", "StoredRow", "Uptime", "new_game_id", "new_token", "pilot_label",
]  # fmt: skip
