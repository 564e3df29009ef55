"""The table in which the pilots keep each risk of leaving the board."""

from itertools import product

from rules.core.hexes import hex_at
from rules.jet_duel.ai.evaluation import CRAMPED, _risk
from rules.jet_duel.board import BOARD, COLUMNS, ROWS


def risk_at_rest(column, row, heading):
    return _risk(hex_at(column, row), heading, 3, 0.5, BOARD, 0)


def test_the_risk_is_the_same_at_each_hex_and_heading_as_at_their_mirror_image():
    for column, row, heading in product(range(1, COLUMNS + 1), range(1, ROWS + 1), range(6)):
        assert risk_at_rest(column, row, heading) == risk_at_rest(COLUMNS + 1 - column, row, 5 - heading)


def test_a_jet_on_the_east_edge_is_cramped_if_it_faces_east_and_not_if_it_faces_west():
    assert round(risk_at_rest(COLUMNS, 18, 1), 9) == CRAMPED
    assert risk_at_rest(COLUMNS, 18, 4) == 0
