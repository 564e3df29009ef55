from math import exp, sqrt

import pytest

from games.leagues.formats.margins import How, Outcome
from games.leagues.ratings.formula import RatedGame, Rating, rate


def game(first, second, winner, how=How.RULES, **more):
    return RatedGame("g", (first, second), Outcome(how, winner), **more)


@pytest.mark.parametrize(("winner", "score"), [(0, 1), (None, 0.5), (1, 0)])
def test_a_result_moves_ratings_by_the_bradley_terry_update(winner, score):
    variance = 4**2 + (25 / 300) ** 2
    spread = sqrt(2 * variance + 2 * (25 / 6) ** 2)
    change = variance / spread * (score - 1 / (1 + exp(-10 / spread)))
    ratings, _ = rate([game([1], [2], winner)], {1: Rating(30, 4), 2: Rating(20, 4)})
    assert (ratings[1].mu, ratings[2].mu) == pytest.approx((30 + change, 20 - change))


def test_a_team_is_rated_together_and_several_seats_count_once():
    ratings, changes = rate([game([1, 2], [3, 3], 0)])
    assert ratings[1] == ratings[2]
    assert ratings[1].shown > 1500 > ratings[3].shown
    assert [(c.player, c.before.shown, c.after.games) for c in changes] == [(p, 1500, 1) for p in (1, 2, 3)]


def test_one_game_at_a_time_equals_the_whole_fold_and_a_correction_reaches_later_opponents():
    games = [game([1], [2], 0), game([1], [3], 1)]
    whole = rate(games)[0]
    assert rate(games[1:], rate(games[:1])[0])[0] == whole
    assert rate([game([1], [2], 1), games[1]])[0][3].mu < whole[3].mu


def test_only_contested_games_are_rated():
    uncontested = [game([1], [2], 0, begun=False), game([1], [2], None, How.ABANDONED), game([1], [1, 2], 0)]
    assert rate(uncontested) == ({}, [])
    assert rate([game([1], [2], 0, How.FORFEIT)]) == rate([game([1], [2], 0)])


@pytest.mark.parametrize(("winner", "score"), [(0, 1), (None, 0.5), (1, 0)])
def test_one_newcomer_against_two_is_an_even_game(winner, score):
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    change = variance / sqrt(2 * variance + 2 * (25 / 6) ** 2) * (score - 0.5)
    ratings, _ = rate([game([1], [2, 3], winner)])
    assert [ratings[player].mu - 25 for player in (1, 2, 3)] == pytest.approx([change, -change, -change])


def test_a_side_is_as_strong_as_the_mean_of_its_players():
    start = {1: Rating(25, 4), 2: Rating(35, 4), 3: Rating(15, 4)}
    ratings, _ = rate([game([1], [2, 3], None)], start)
    assert [ratings[player].mu for player in start] == pytest.approx([25, 35, 15])
