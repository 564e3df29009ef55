"""Jet Duel's course at flight school."""

from games.boards.jet_duel.lessons.energy import ENERGY
from games.boards.jet_duel.lessons.guns import GUNS
from games.boards.jet_duel.lessons.missiles import MISSILES
from games.boards.jet_duel.lessons.pair import PAIR
from games.boards.jet_duel.lessons.seeing import SEEING
from games.boards.jet_duel.lessons.turning import TURNING

LESSONS = (TURNING, ENERGY, SEEING, GUNS, MISSILES, PAIR)
