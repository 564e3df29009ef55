"""Nobody loses a league game on time while they have reason to think that no clock is running."""

from datetime import UTC, datetime, timedelta

import pytest

from games.leagues.clubs import memberships
from games.leagues.fixtures import appointments
from games.leagues.formats.stages import LeagueError
from games.leagues.models import Leg, RatedResult
from games.leagues.seasons import entries, interventions
from games.leagues.seasons.ledger import Ledger
from games.play.actions.transaction import find_game
from games.play.clocks.time_controls import Correspondence, Live
from games.players.models import Player
from tests.games.leagues.organising import agree, enrol, match_of, new_season, only_leg, wait
from tests.games.play.passing_time import finish_turn


@pytest.fixture
def season(owner, time):
    """Ann and Bob have two games at one day a move, from noon on Monday 1 March, with ten days to play."""
    time.passes((datetime(2100, 3, 1, 12, tzinfo=UTC) - time.now).total_seconds())
    return new_season(owner, 2, clock=Correspondence(1), legs=2, member={"account": True})


def runs_out_in(time, days, legs=None):
    """Checks that the games are still open shortly before then, and lost on time shortly after."""
    legs = Leg.objects.all() if legs is None else legs
    wait(time, days - 0.01)
    assert set(legs.values_list("how", flat=True)) == {""}
    wait(time, 0.02)
    assert set(legs.values_list("how", flat=True)) == {"time"}


def to_move(leg):
    return leg.sides[find_game(leg.game_id).deciding_seat.side]


def test_no_clock_runs_before_an_agreed_time_and_a_whole_day_follows_it(season, owner, time):
    wait(time, 0.9)
    agree(match_of(season, "Ann"), 3)
    interventions.extend_match(match_of(season, "Ann"), 7, owner)
    runs_out_in(time, 3 + 1)


def test_a_move_made_early_does_not_start_the_opponents_clock(season, time):
    agree(match_of(season, "Ann"), 3)
    finish_turn(only_leg(season).game)
    runs_out_in(time, 3 + 1)


@pytest.mark.parametrize("days", [1, 6])
def test_a_new_proposal_moves_the_hold_only_once_it_is_accepted(season, time, days):
    match = match_of(season, "Ann")
    agree(match, 3)
    appointments.propose(match, match.second, time.now + timedelta(days=days))
    assert match_of(season, "Ann").held_until == time.now + timedelta(days=3)
    appointments.accept(match, match.first, 2)
    runs_out_in(time, days + 1)


def test_a_proposal_alone_stops_no_clock(season, time):
    match = match_of(season, "Ann")
    appointments.propose(match, match.first, time.now + timedelta(days=3))
    runs_out_in(time, 1)


def test_a_time_that_has_passed_is_neither_offered_nor_accepted(season, time, client_of):
    match = match_of(season, "Ann")
    appointments.propose(match, match.first, time.now + timedelta(hours=2))
    assert "Accept the time" in client_of(match.second.member.player).get(match.get_absolute_url()).text
    wait(time, 0.5)
    assert "Accept the time" not in client_of(match.second.member.player).get(match.get_absolute_url()).text
    with pytest.raises(LeagueError, match="has passed"):
        appointments.accept(match, match.second, 1)


def test_an_organiser_can_stop_the_clocks_while_extending(season, owner, time, client_of):
    path, organiser = f"{match_of(season, 'Ann').get_absolute_url()}/extend", client_of(owner.player)
    assert "longer than 1 day a move still loses on time" in organiser.get(path).text
    organiser.post(path, {"days": 4, "stop_clocks": "on"})
    runs_out_in(time, 4 + 1)


def test_a_substitute_does_not_start_the_clocks_before_the_time_that_was_agreed(season, owner, time):
    agree(match := match_of(season, "Ann"), 3)
    entries.substitute(match.first, enrol(owner.club, "Zed"), owner)
    runs_out_in(time, 3 + 1)


def test_a_substitute_has_a_whole_day_for_the_move(season, owner, time):
    leg = only_leg(season)
    wait(time, 0.9)
    entries.substitute(to_move(leg), enrol(owner.club, "Zed"), owner)
    runs_out_in(time, 1, Leg.objects.filter(pk=leg.pk))


def test_the_clock_waits_for_the_holder_of_a_new_link(season, owner, time, outsider):
    leg = only_leg(season)
    member = to_move(leg).member
    wait(time, 0.9)
    memberships.release(member, owner)
    wait(time, 5)
    memberships.claim(member, outsider)
    runs_out_in(time, 1, Leg.objects.filter(pk=leg.pk))


def test_a_new_link_that_is_never_claimed_forfeits_unrated_at_the_deadline(owner, time):
    season = new_season(owner, 2, clock=Correspondence(1), policy="as-it-stands", member={"account": True})
    finish_turn(finish_turn(only_leg(season).game))
    absent = to_move(only_leg(season))
    memberships.release(absent.member, owner)
    wait(time, 9.9)
    assert not only_leg(season).how
    wait(time, 0.1)
    leg = only_leg(season)
    assert (leg.how, leg.sides[1 - leg.winner]) == ("forfeit", absent)
    assert not RatedResult.objects.exists()


def test_a_game_that_is_made_after_the_time_was_agreed_is_held_too(owner, time):
    season = new_season(owner, 2, clock=Correspondence(1), member={"claimed": False})
    agree(match := match_of(season, "Ann"), 3)
    for each in match.entries:
        memberships.claim(each.member, Player.objects.create(name="Somebody"))
    runs_out_in(time, 3 + 1)


def test_waiting_for_the_agreed_time_counts_against_nobody_at_the_deadline(owner, time, client_of):
    """The first to move waits seven days for the agreed time, and then the other takes three."""
    season = new_season(owner, 2)
    prompt = to_move(only_leg(season))
    agree(match_of(season, "Ann"), 7)
    wait(time, 7)
    assert "Overdue" not in client_of(owner.player).get(f"{season.get_absolute_url()}/desk").text
    finish_turn(only_leg(season).game)
    wait(time, 3)
    leg = only_leg(season)
    assert leg.sides[leg.winner] == prompt


def test_a_live_game_that_both_begin_early_has_a_running_clock(owner, time):
    season = new_season(owner, 2, clock=Live(600, 0))
    agree(match := match_of(season, "Ann"), 3)
    for each in match.entries:
        appointments.check_in(match, each)
    wait(time, 0.01)
    assert only_leg(season).how == "time"


def test_each_page_that_lists_a_fixture_says_when_its_next_moves_are_due(season, client_of):
    match = match_of(season, "Ann")
    visitor = client_of(match.first.member.player)
    pages = ["/clubs", *(each.get_absolute_url() for each in (match, match.round, season))]

    def all_say(due):
        for page in pages:
            for number, leg in enumerate(Ledger(season).open_legs, 1):
                assert (
                    f"Game {number}: <bdi>{to_move(leg)}</bdi>’s move is due by {due}"
                    in visitor.get(page).text
                )

    all_say("Tue 2 Mar 2100, 12:00 UTC")
    agree(match, 3)
    all_say("Fri 5 Mar 2100, 12:00 UTC")
    agree(match, 9.5)
    all_say("Thu 11 Mar 2100, 12:00 UTC")
