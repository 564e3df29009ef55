from itertools import product

import pytest

from games.leagues.formats.divisions import Movement, next_season, promotion_play_offs, title_play_off, zones
from games.leagues.formats.registry import ROUND_ROBIN
from games.leagues.formats.stages import LeagueError
from games.leagues.formats.standings import champion
from tests.games.leagues.formats import seasons
from tests.games.leagues.formats.seasons import higher_id_wins, new_stage, play_out, scored


def season(*sizes):
    stages = [new_stage(ROUND_ROBIN, size, first_id=10 * n + 1) for n, size in enumerate(sizes)]
    return [play_out(stage) if len(stage.entries) > 1 else stage for stage in stages]


def ids(line_ups):
    return [[entry.id for entry in division] for division in line_ups]


def test_the_best_go_up_and_the_worst_come_down_reseeded():
    line_ups = next_season(season(3, 3, 3), Movement(1))
    assert ids(line_ups) == [[1, 2, 11], [3, 12, 21], [13, 22, 23]]
    assert [entry.seed for entry in line_ups[1]] == [1, 2, 3]


def test_a_withdrawal_spares_someone_relegation():
    top, bottom = season(3, 3)
    assert ids(next_season([seasons.withdraw(top, 1), bottom], Movement(1))) == [[2, 3, 11], [12, 13]]


def test_a_play_off_decides_one_more_place_and_a_draw_keeps_the_holder_up():
    divisions, movement = season(4, 4), Movement(1, play_off=True)
    assert zones(divisions, movement) == {3: "play-off", 4: "relegation", 11: "promotion", 12: "play-off"}
    (play_off,) = promotion_play_offs(divisions, movement)
    with pytest.raises(LeagueError, match="Cy and Pilot 12 have yet to play off"):
        next_season(divisions, movement)
    won, drawn = play_out(play_off, higher_id_wins), play_out(play_off, lambda sides: scored(1, 1))
    assert ids(next_season(divisions, movement, [won]))[0] == [1, 2, 11, 12]
    assert ids(next_season(divisions, movement, [drawn]))[0] == [1, 2, 3, 11]


def test_a_title_play_off_is_among_the_best():
    assert champion(play_out(title_play_off(season(6)[0], 4), higher_id_wins)).name == "Di"


def test_a_season_does_not_close_over_an_open_game():
    with pytest.raises(LeagueError, match="still to be played"):
        next_season([seasons.open_round(new_stage(ROUND_ROBIN, 2))], Movement())


def test_divisions_of_any_size_keep_their_size_and_lose_nobody():
    for sizes, places, play_off in product(product([1, 2, 4], repeat=3), [0, 1, 3], [False, True]):
        divisions, movement = season(*sizes), Movement(places, play_off)
        play_offs = [play_out(stage, higher_id_wins) for stage in promotion_play_offs(divisions, movement)]
        line_ups = ids(next_season(divisions, movement, play_offs))
        assert tuple(map(len, line_ups)) == sizes
        assert all(abs(player // 10 - n) <= 1 for n, division in enumerate(line_ups) for player in division)
