from dataclasses import replace

import pytest

from games.leagues.formats import knockout, pairings
from games.leagues.formats.margins import Outcome
from games.leagues.formats.registry import FORMATS, KNOCKOUT, ROUND_ROBIN, SWISS
from games.leagues.formats.stages import FixtureState, LeagueError
from games.leagues.formats.standings import champion, standings
from games.leagues.seasons.brackets import bracket
from tests.games.leagues.formats import seasons
from tests.games.leagues.formats.seasons import finish, new_stage, open_round, play_out, scored, store


def pairs(fixtures):
    return [sorted(fixture.players) for fixture in fixtures]


def test_swiss_pairs_top_half_with_bottom_half_and_then_winners_together():
    stage = finish(open_round(new_stage(SWISS, 9)))
    assert pairs(stage.fixtures) == [[1, 5], [2, 6], [3, 7], [4, 8], [9]]
    second = pairings.next_round(stage)
    assert sum(len({stage.points[p] for p in fixture.players}) == 2 for fixture in second) == 1
    assert stage.points[second[-1].first] == 0


def test_a_late_joiner_is_not_handed_the_bye():
    stage = seasons.join(finish(open_round(new_stage(SWISS, 4))))
    assert pairs(pairings.next_round(stage))[-1] == [4]


@pytest.mark.parametrize("format", [SWISS, KNOCKOUT])
def test_a_round_that_depends_on_results_waits_for_them(format):
    with pytest.raises(LeagueError, match="Round 1 has a game still open"):
        pairings.next_round(open_round(new_stage(format, 4)))


@pytest.mark.parametrize("format", FORMATS.values())
@pytest.mark.parametrize(("players", "cause"), [(0, "at least two"), (1, "at least two"), (257, "at most")])
def test_a_field_too_small_or_large_is_refused(format, players, cause):
    stage = new_stage(format, players)
    with pytest.raises(LeagueError, match=cause):
        pairings.next_round(stage)
    assert len(standings(stage)) == players
    assert champion(stage) is None


@pytest.mark.parametrize("format", FORMATS.values())
def test_nothing_closes_over_an_open_game_and_a_correction_changes_the_champion(format):
    stage = play_out(new_stage(format, 2, legs=2))
    assert champion(stage).name == "Ann"
    last = stage.fixtures[-1]
    reopened = store(stage, [replace(last, outcomes=(last.outcomes[0], None))])
    assert not pairings.is_over(reopened)
    assert champion(reopened) is None
    forfeited = tuple(Outcome.forfeited(*(p == 1 for p in last.sides(leg))) for leg in (0, 1))
    assert champion(store(stage, [replace(last, outcomes=forfeited)])).name == "Bob"


def test_withdrawing_forfeits_open_legs_and_keeps_finished_ones():
    stage = store(new_stage(ROUND_ROBIN, 3, legs=2), [FixtureState(1, 1, 1, 2, (scored(3, 0), None))])
    stage = play_out(seasons.withdraw(stage, 1))
    assert stage.fixtures[0].margins == (-70, 70)
    assert stage.points == {1: 0, 2: 2, 3: 1}


def test_someone_who_withdraws_before_the_first_round_is_never_paired():
    stage = play_out(seasons.withdraw(new_stage(ROUND_ROBIN, 5), 3))
    assert (stage.rounds_paired, stage.history[3]) == (3, [])


def test_a_substitute_takes_over_results_and_fixtures():
    stage = finish(open_round(new_stage(SWISS, 4)))
    changed = replace(stage, entries=[replace(stage.entries[0], name="Zoe"), *stage.entries[1:]])
    assert pairings.next_round(changed) == pairings.next_round(stage)
    assert (standings(changed)[0].entry.name, standings(changed)[0].points) == ("Zoe", 1)


def test_a_knockout_is_seeded_and_closed_once_drawn():
    stage = new_stage(KNOCKOUT, 6)
    assert pairings.can_join(stage)
    stage = play_out(stage)
    assert pairs(stage.fixtures) == [[1], [4, 5], [2], [3, 6], [1, 4], [2, 3], [1, 2]]
    assert not pairings.can_join(stage)
    assert [row.explanation.split(".")[0] for row in standings(stage)] == [
        "Won the final",
        "Went out in the final",
        *["Went out in the semi-finals"] * 2,
        *["Went out in the quarter-finals"] * 2,
    ]


@pytest.mark.parametrize(
    ("outcomes", "winner", "reason"),
    [
        ((scored(4, 4),), 1, "as the higher seed"),
        ((replace(scored(5, 4), winner=None),), 2, "on victory points"),
        ((scored(6, 2), scored(5, 2)), 2, "on total victory points"),
        ((scored(6, 2), scored(6, 2)), 1, "as the higher seed"),
        ((replace(scored(2, 2), winner=0), scored(2, 2)), 2, "on games won"),
        ((Outcome.forfeited(True, True),), 1, "as the higher seed"),
    ],
)
def test_every_knockout_tie_is_settled(outcomes, winner, reason):
    fixture = FixtureState(1, 1, 2, 1, outcomes)
    assert knockout.verdict(new_stage(KNOCKOUT, 2), fixture) == knockout.Verdict(winner, reason)


def test_a_correction_upsets_the_knockout_one_round_at_a_time():
    stage = play_out(new_stage(KNOCKOUT, 8))
    assert knockout.upset_by_correction(stage) == []
    stage = finish(store(stage, [replace(stage.fixtures[0], outcomes=(None,))]), seasons.higher_id_wins)
    for was, becomes in (([1, 4], [4, 8]), ([1, 2], [2, 4])):
        (upset,) = knockout.upset_by_correction(stage)
        redrawn = pairings.redraw(stage, upset)
        assert pairs([upset, redrawn]) == [was, becomes]
        stage = finish(store(stage, [redrawn]))
    assert champion(stage).name == "Bob"


def test_a_final_left_standing_after_a_correction_keeps_its_places():
    stage = play_out(new_stage(KNOCKOUT, 4))
    stage = finish(store(stage, [replace(stage.fixtures[0], outcomes=(None,))]), seasons.higher_id_wins)
    assert [row.entry.name for row in standings(stage)][:2] == ["Ann", "Bob"]
    assert {entry.name for entry in bracket(stage).nodes[-1].entries} == {"Ann", "Bob"}


def test_the_bracket_shows_rounds_to_come():
    stage = new_stage(KNOCKOUT, 3)
    assert len(bracket(stage).nodes) == 3
    drawn = bracket(open_round(stage))
    assert (drawn.headings, drawn.rows) == (["Semi-finals", "Final"], 2)
    assert [(t.column, t.row, t.next_row) for t in drawn.nodes] == [(0, 0.5, 1), (0, 1.5, 1), (1, 1, None)]
    assert [e and e.name for e in drawn.nodes[-1].entries] == ["Ann", None]
