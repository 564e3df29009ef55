from games.leagues.formats.registry import DOUBLE_ROUND_ROBIN, ROUND_ROBIN, SWISS
from games.leagues.formats.standings import BUCHHOLZ, cross_table, standings
from tests.games.leagues.formats.seasons import new_stage, open_round, play_out, with_results, withdraw


def explained(format, players, *results):
    return [
        (r.entry.name, r.explanation) for r in standings(with_results(new_stage(format, players), *results))
    ]


def test_head_to_head_comes_before_margin():
    assert explained(ROUND_ROBIN, 3, (2, 1, 1, 0), (1, 3, 9, 0)) == [
        ("Bob", "1 point. Ahead of Ann on head to head, 1 to 0."),
        ("Ann", "1 point. Behind Bob on head to head, 0 to 1."),
        ("Cy", "0 points."),
    ]


def test_a_circle_of_wins_goes_to_victory_points():
    table = explained(ROUND_ROBIN, 3, (1, 2, 1, 0), (2, 3, 5, 0), (3, 1, 2, 0))
    assert [name for name, _ in table] == ["Bob", "Ann", "Cy"]
    assert table[0][1] == "1 point. Ahead of Ann on victory-point difference, +40% to −10%."


def test_those_who_have_not_met_are_split_by_their_opponents():
    results = (1, 3, 9, 0), (2, 4, 1, 0), (4, 5, 2, 2)
    assert explained(SWISS, 5, *results)[0] == ("Bob", "1 point. Ahead of Ann on Buchholz, ½ to 0.")
    assert "on Sonneborn-Berger, ½ to 0" in explained(ROUND_ROBIN, 5, *results)[0][1]


def test_seeding_is_the_last_resort():
    assert explained(SWISS, 2, (2, 1, 3, 3))[0] == (
        "Ann",
        "½ point. Ahead of Bob on seeding, with every tie-break level.",
    )


def test_the_withdrawn_keep_their_points_but_come_last():
    last = standings(withdraw(play_out(new_stage(ROUND_ROBIN, 3)), 1))[-1]
    assert (last.place, last.played, last.won) == (3, 2, 2)
    assert last.explanation == "2 points. Withdrawn, so listed after those still playing."


def test_the_cross_table_shows_each_meeting_from_both_ends():
    rows = cross_table(play_out(new_stage(DOUBLE_ROUND_ROBIN, 2)))
    assert [[cell and [(m.points, m.margin) for m in cell] for cell in cells] for _, cells in rows] == [
        [None, [(1, 50), (1, 50)]],
        [[(0, -50), (0, -50)], None],
    ]


def test_buchholz_says_that_it_counts_a_forfeited_fixture():
    """Ann beats Cy, and then forfeits to Bob, who has beaten Di. So Bob's opponents have 1 and 0 points."""
    stage = with_results(new_stage(SWISS, 4, swiss_rounds=3), (1, 3, 9, 0), (2, 4, 9, 0))
    bob = standings(withdraw(open_round(stage), 1))[0]
    assert (bob.entry.name, bob.points, bob.buchholz) == ("Bob", 2, 1)
    assert "even if the fixture was forfeited" in BUCHHOLZ.meaning
