"""A season runs itself."""

from datetime import UTC, date, datetime, timedelta
from datetime import time as clock_time

import pytest

from games.leagues.clubs import memberships
from games.leagues.fixtures import appointments
from games.leagues.formats.margins import How, Outcome
from games.leagues.formats.stages import LeagueError
from games.leagues.models import Round, Season, Tally
from games.leagues.seasons import entries, interventions, setup
from games.leagues.seasons.ledger import Ledger
from games.leagues.seasons.progress import advance
from games.leagues.seasons.scenarios import scenarios_of
from games.play.actions.moves import act
from games.play.actions.offers import ask
from games.play.actions.transaction import find_game
from games.play.clocks.time_controls import Correspondence, Live
from games.play.models import Game
from games.play.refusals import Forbidden, Refusal
from games.players.models import Player
from tests.games.leagues.organising import (
    DAY,
    award,
    do_due_work,
    enrol,
    entry,
    fixture_of,
    logged,
    new_season,
    only_leg,
    play_out,
    play_round,
    resign,
    table,
    terms,
    wait,
)
from tests.games.play.passing_time import finish_turn


def test_games_are_made_and_their_results_flow_into_the_table_and_open_the_next_round(owner):
    season = new_season(owner)
    legs = Ledger(season).open_legs
    for leg in legs:
        assert leg.game.arranged
        assert {(seat.side, seat.player.name) for seat in leg.game.seating} == set(
            enumerate(map(str, leg.sides))
        )
        assert Round.objects.count() == 1
        resign(leg, str(leg.sides[0]))
    assert {name for name, points in table(season) if points == 1} == {str(leg.sides[1]) for leg in legs}
    assert (Round.objects.count(), Game.objects.count()) == (2, 4)


def test_each_round_has_its_own_game_and_keeps_a_copy_of_its_scenario(owner):
    offers = {offer.ruleset.slug: offer for offer in scenarios_of(owner.club)}
    season = new_season(owner, 6, start=False, at_once=5)
    for number, offer in enumerate(offers.values(), 1):
        setup.plan_round(season, number, offer.terms(Correspondence(3)), owner)
    setup.start(season, owner)
    for number, offer in enumerate(offers.values(), 1):
        assert Round.objects.get(number=number).scenario == offer.scenario
        games = Game.objects.filter(league_leg__match__round__number=number)
        assert [(game.ruleset, game.control) for game in games] == [(offer.ruleset, Correspondence(3))] * 3
    with pytest.raises(LeagueError, match="has opened"):
        setup.plan_round(season, 1, terms(owner.club), owner)


def test_two_legs_swap_sides_and_go_by_total_victory_points(owner):
    season = new_season(owner, 2, legs=2)
    first, second = Ledger(season).open_legs
    assert first.sides == second.sides[::-1]
    interventions.set_result(first, Outcome(How.BY_HAND, 0, (3, 2), 8), owner)
    interventions.set_result(second, Outcome(How.BY_HAND, 0, (5, 1), 8), owner)
    assert table(season) == [(str(second.sides[0]), 1), (str(first.sides[0]), 0)]


def test_nothing_closes_over_an_open_game(owner):
    season = new_season(owner, at_once=3)
    deciding = fixture_of(season, "Ann", "Bob").leg_list[0]
    for leg in Ledger(season).open_legs:
        if leg != deciding:
            award(leg, min(map(str, leg.sides)), owner)
    season.refresh_from_db()
    assert (season.finished, season.champion) == (None, None)
    with pytest.raises(LeagueError, match="still to be played"):
        setup.opening_line_up(owner.club, season)
    resign(deciding, "Ann")
    season.refresh_from_db()
    assert season.champion.name == "Bob"


def test_a_corrected_result_recomputes_the_table_and_the_champion(owner):
    season = new_season(owner)
    play_out(season, owner)
    assert table(season) == [("Ann", 3), ("Bob", 2), ("Cat", 1), ("Dev", 0)]
    award(fixture_of(season, "Ann", "Bob").leg_list[0], "Bob", owner, "Entered the wrong way round.")
    season.refresh_from_db()
    assert table(season) == [("Bob", 3), ("Ann", 2), ("Cat", 1), ("Dev", 0)]
    assert season.champion.name == "Bob"
    assert "It was: Ann won as entered by hand. Reason: Entered the wrong way round." in logged(owner.club)


def test_leaving_and_rejoining_earns_no_points_and_no_second_bye(owner):
    season = new_season(owner, 5, format="swiss", swiss_rounds=4)
    assert fixture_of(season, "Eve").second is None
    for _ in range(4):
        before = dict(table(season))["Eve"]
        entries.withdraw(place := entry(season, "Eve"), owner)
        if not Season.objects.get().finished:
            entries.enter(place.division, place.member, owner)
        assert dict(table(season))["Eve"] == before
        play_round(season, owner)
    byes = [str(fixture) for fixture in Ledger(season).fixtures.values() if fixture.second is None]
    assert len(byes) == len(set(byes)) == 4
    assert season.entries.count() == 5


def test_leaving_the_club_or_being_substituted_gives_no_fresh_place(owner):
    season = new_season(owner, 5, format="swiss")
    place, eve = entry(season, "Eve"), entry(season, "Eve").member
    memberships.remove(eve, eve)
    entries.enter(place.division, memberships.join(owner.club, eve.player), owner)
    assert entry(season, "Eve") == place
    entries.substitute(place, enrol(owner.club, "Zed"), owner)
    with pytest.raises(LeagueError, match="cannot have a second"):
        entries.enter(place.division, owner.club.members.get(name="Eve"), owner)


def test_a_paused_game_holds_its_round_up_for_no_more_than_the_cap(owner, time):
    season = new_season(owner, 2, format="double-round-robin", clock=Correspondence(14))
    leg = only_leg(season)
    first, second = (each.member.player_id for each in leg.sides)
    ask(leg.game_id, first, "offer-pause", 2 * DAY)
    ask(leg.game_id, second, "accept-pause", 2 * DAY)
    wait(time, 11.9)
    assert Round.objects.count() == 1
    with pytest.raises(Refusal):
        ask(leg.game_id, first, "offer-pause", DAY)
    wait(time, 0.1)
    assert find_game(leg.game_id).status == "finished"
    assert Round.objects.count() == 2


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        (date(2027, 3, 27), ["27 01:30", "28 01:30", "29 00:30"]),
        (date(2027, 10, 30), ["30 00:30", "31 00:30", "01 01:30"]),
    ],
    ids=["an hour skipped", "an hour repeated"],
)
def test_rounds_open_once_each_across_a_clock_change(owner, time, start, expected):
    time.now = datetime.combine(start, clock_time(), UTC)
    timing = {"start_day": start, "start_time": clock_time(1, 30), "zone": "Europe/London", "every_days": 1}
    season = new_season(owner, member={"claimed": False}, **timing)
    for _ in range(3 * 48):
        time.now += timedelta(minutes=30)
        do_due_work()
    advance(season.pk)
    assert [f"{each.opened:%d %H:%M}" for each in Round.objects.all()] == expected


def test_at_the_deadline_the_slower_player_forfeits_despite_a_last_moment_move(owner, time):
    season = new_season(owner, 2)
    game = only_leg(season).game
    slow = game.deciding_seat.side
    wait(time, 9.9)
    finish_turn(game)
    wait(time, 0.1)
    assert only_leg(season).outcome == Outcome(How.FORFEIT, 1 - slow, None, 8)


def test_at_the_deadline_a_game_can_be_scored_as_it_stands(owner, time):
    season = new_season(owner, 2, policy="as-it-stands")
    finish_turn(finish_turn(only_leg(season).game))
    wait(time, 10)
    assert only_leg(season).outcome == Outcome(How.AS_IT_STANDS, None, (0, 0), 8)


def test_extensions_to_a_round_and_a_fixture_add_up(owner, time):
    season = new_season(owner, 2)
    interventions.extend_round(Round.objects.get(), 2, owner)
    interventions.extend_fixture(only_leg(season).match, 3, owner)
    wait(time, 14.9)
    assert not only_leg(season).how
    wait(time, 0.1)
    assert only_leg(season).how == "forfeit"


def test_a_game_waits_for_its_players_to_claim_and_whoever_never_does_forfeits(owner, time):
    season = new_season(owner, member={"claimed": False})
    begun, unclaimed = Ledger(season).open_fixtures
    assert not Game.objects.exists()
    for each in (*begun.entries, unclaimed.first):
        memberships.claim(each.member, Player.objects.create(name="Somebody"))
    assert Game.objects.get().league_leg.match == begun
    wait(time, 10)
    assert Ledger(season).fixture(unclaimed.pk).state.points == (1, 0)


def test_a_live_game_begins_only_when_both_players_are_ready_together(owner, time):
    season = new_season(owner, 2, clock=Live(600, 15), legs=2)
    fixture = fixture_of(season, "Ann")
    appointments.check_in(fixture, fixture.first)
    appointments.check_in(fixture, fixture.first)
    time.passes(16 * 60)
    appointments.check_in(fixture, fixture.second)
    assert not Game.objects.exists()
    appointments.check_in(fixture, fixture.first)
    assert Game.objects.get().league_leg.number == 0


def test_a_live_game_never_begun_goes_to_whoever_came_at_the_agreed_time(owner, time):
    season = new_season(owner, 2, clock=Live(600, 15))
    fixture = fixture_of(season, "Ann")
    appointments.propose(fixture, fixture.first, time.now + timedelta(days=3))
    appointments.accept(fixture, fixture.second, 1)
    wait(time, 3)
    appointments.check_in(fixture, fixture.second)
    wait(time, 7)
    assert fixture_of(season, "Ann").state.points == (0, 1)


def test_a_withdrawal_forfeits_open_and_later_fixtures_and_earlier_results_stand(owner):
    season = new_season(owner)
    play_round(season, owner)
    game = fixture_of(season, "Ann").leg_list[0].game
    entries.withdraw(entry(season, "Ann"), owner)
    assert find_game(game.pk).status == "finished"
    play_out(season, owner)
    assert table(season)[-1] == ("Ann", 1)
    assert sum(points for _, points in table(season)) == 6


def test_a_late_joiner_meets_everyone(owner):
    season = new_season(owner)
    play_round(season, owner)
    entries.enter(season.stages.get(), enrol(owner.club, "Abe"), owner)
    play_out(season, owner)
    assert table(season) == [("Abe", 4), ("Ann", 3), ("Bob", 2), ("Cat", 1), ("Dev", 0)]


def test_a_substitute_takes_over_the_results_and_the_game_in_progress(owner):
    season = new_season(owner)
    play_round(season, owner)
    entries.substitute(entry(season, "Ann"), enrol(owner.club, "Zed"), owner)
    holders = {seat.player.name for seat in fixture_of(season, "Zed").leg_list[0].game.seating}
    assert "Zed" in holders
    assert "Ann" not in holders
    assert dict(table(season))["Zed"] == 1


def test_a_new_link_takes_a_game_from_its_holder_at_once_and_keeps_it_for_the_next(owner, outsider):
    season = new_season(owner, 2)
    game = only_leg(season).game
    [holder], side = game.deciders, game.deciding_seat.side
    member = owner.club.members.get(player=holder)
    memberships.release(member, owner)
    with pytest.raises(Forbidden):
        act(game.id, holder.pk, None, "resign")
    opponent = next(seat.player_id for seat in game.seating if seat.side != side)
    assert "draw" in ask(game.id, opponent, "offer-draw").offers
    memberships.claim(member, outsider)
    assert find_game(game.id).deciders == [outsider]


def test_play_offs_decide_the_title_and_the_last_place_in_a_division(owner):
    names = ("Upper", "Lower")
    season = new_season(owner, 8, names, promotion_play_off=True, title_play_off=2)
    for _ in range(3):
        play_round(season, owner)
    assert [set(map(str, fixture.entries)) for fixture in Ledger(season).open_fixtures] == [
        {"Ann", "Bob"},
        {"Cat", "Fay"},
    ]
    award(fixture_of(season, "Ann", "Bob").leg_list[0], "Bob", owner)
    award(fixture_of(season, "Cat", "Fay").leg_list[0], "Fay", owner)
    season.refresh_from_db()
    assert season.champion.name == "Bob"
    places = setup.opening_line_up(owner.club, season)[1]
    assert {member.name for member, division, _ in places if division == "Upper"} == {
        "Ann",
        "Bob",
        "Eve",
        "Fay",
    }


def test_a_play_off_that_a_correction_upsets_can_be_drawn_again(owner):
    season = new_season(owner, title_play_off=2)
    play_out(season, owner)
    award(fixture_of(season, "Bob", "Cat").leg_list[0], "Cat", owner, "A slip.")
    interventions.scrap_play_off(season.stages.get(kind="title"), owner)
    season.refresh_from_db()
    assert set(map(str, Ledger(season).open_fixtures[0].entries)) == {"Ann", "Cat"}
    assert season.champion is None


def test_a_knockout_tie_that_a_correction_upsets_can_be_redrawn(owner):
    season = new_season(owner, format="knockout")
    play_round(season, owner)
    stale = fixture_of(season, "Ann", "Bob")
    award(fixture_of(season, "Ann", "Dev").leg_list[0], "Dev", owner, "A slip.")
    assert interventions.upset_fixtures(Ledger(season)) == [stale]
    interventions.redraw_fixture(stale, owner)
    assert find_game(stale.leg_list[0].game_id).status == "finished"
    play_out(season, owner)
    assert season.champion.name == "Bob"
    assert fixture_of(season, "Bob", "Dev").round.number == 2


def test_kills_entered_by_hand_stand_when_the_unplayed_game_is_counted(owner):
    season = new_season(owner, 2)
    interventions.set_result(only_leg(season), Outcome(How.BY_HAND, 0), owner, kills=(2, 1))
    do_due_work()
    assert list(Tally.objects.order_by("side").values_list("kills", flat=True)) == [2, 1]


def test_players_are_mailed_their_fixture_and_one_warning(owner, time, smtp):
    season = new_season(owner, 2, member={"account": True})
    smtp.deliver()
    wait(time, 8.5)
    advance(season.pk)
    subjects = [mail["Subject"] for mail in smtp.deliver() if mail["To"] == "ann@example.org"]
    fixture = fixture_of(season, "Ann")
    assert [each for each in subjects if str(fixture) in each] == [
        f"Your next fixture: {fixture}",
        f"The deadline is near: {fixture}",
    ]
