"""Keeps the released name `games.play.moves.act` working. The code is in `games.play.actions.moves`."""

from games.play.actions.moves import act

__all__ = ["act"]
