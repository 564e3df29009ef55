"""Jet Duel's course at flight school, and its first fight."""

from games.boards.jet_duel.lessons.energy import ENERGY
from games.boards.jet_duel.lessons.first_fight import FIGHT
from games.boards.jet_duel.lessons.guns import GUNS
from games.boards.jet_duel.lessons.missiles import MISSILES
from games.boards.jet_duel.lessons.pair import PAIR
from games.boards.jet_duel.lessons.seeing import SEEING
from games.boards.jet_duel.lessons.turning import TURNING

__all__ = ["FIGHT", "LESSONS"]

LESSONS = (TURNING, ENERGY, SEEING, GUNS, MISSILES, PAIR)
