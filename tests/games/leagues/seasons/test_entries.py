"""Reinstating a player, and buttons that are offered only if they can work."""

import pytest

from games.leagues.clubs import memberships
from games.leagues.formats.stages import LeagueError
from games.leagues.models import Season
from games.leagues.seasons import entries, setup
from games.leagues.seasons.ledger import Ledger
from games.leagues.seasons.scenarios import scenarios_of
from games.play.store.rows import row_at
from games.profiles.history import finished_games, records
from tests.games.leagues.organising import (
    award,
    do_due_work,
    enrol,
    entry,
    fixture_of,
    new_season,
    only_leg,
    play_out,
    play_round,
    table,
    terms,
    wait,
)
from tests.games.play.passing_time import finish_turn


def desk(season, organiser):
    return organiser.get(f"{season.get_absolute_url()}/desk").text


def path_to(place, action):
    return f"{place.season.get_absolute_url()}/entries/{place.pk}/{action}"


def test_a_withdrawal_that_ends_the_season_is_undone_and_the_season_reopens(owner, time, client_of):
    season, organiser = new_season(owner, 3, format="double-round-robin"), client_of(owner.player)
    while dict(table(season))["Ann"] < 3 or Ledger(season).states[season.stages.get().pk].rounds_paired < 5:
        play_round(season, owner)
    entries.withdraw(ann := entry(season, "Ann"), owner)
    play_out(season, owner)
    assert (season.champion.name, table(season)[-1]) == ("Bob", ("Ann", 3))
    wait(time, 30)
    assert path_to(ann, "reinstate") in desk(season, organiser)
    organiser.post(path_to(ann, "reinstate"))
    season.refresh_from_db()
    assert (season.finished, season.champion, table(season)[0]) == (None, None, ("Ann", 3))
    wait(time, 9)
    assert [leg.game.status for leg in Ledger(season).open_legs] == ["playing"]
    play_out(season, owner)
    assert (season.champion.name, table(season)) == ("Ann", [("Ann", 4), ("Bob", 2), ("Cat", 0)])


@pytest.mark.parametrize("format", ["swiss", "knockout", "round-robin"])
def test_a_game_that_a_withdrawal_stopped_goes_on_from_there_and_its_forfeit_counts_nowhere(
    owner, client, format
):
    season = new_season(owner, 2, format=format, member={"account": True})
    stopped = finish_turn(finish_turn(only_leg(season).game))
    entries.withdraw(ann := entry(season, "Ann"), owner)
    do_due_work()
    assert ann.member.player.rating_changes.exists()
    entries.reinstate(ann, owner)
    do_due_work()
    game = only_leg(season).game
    assert (game.status, game.deciding) == ("playing", stopped.deciding)
    assert row_at(game, 0).state == row_at(stopped, stopped.seq).state
    assert not ann.member.player.rating_changes.exists()
    assert records(ann.member.player, finished_games(ann.member.player, None)) == []
    assert "took the forfeit back" in client.get(f"/games/{stopped.id}/panel").text


@pytest.mark.parametrize(("asked", "open_games"), [({}, 1), ({"replay": ""}, 2)])
def test_in_a_running_season_the_organiser_chooses_whether_forfeits_stand(
    owner, client_of, asked, open_games
):
    season, organiser = new_season(owner), client_of(owner.player)
    entries.withdraw(ann := entry(season, "Ann"), owner)
    assert "Undo the forfeits too" in desk(season, organiser)
    organiser.post(path_to(ann, "reinstate"), asked)
    assert not entry(season, "Ann").withdrawn
    assert len(Ledger(season).open_legs) == open_games


def test_a_forfeit_that_a_later_swiss_round_rests_on_is_not_replayed(owner):
    season = new_season(owner, 6, format="swiss")
    entries.withdraw(ann := entry(season, "Ann"), owner)
    play_round(season, owner)
    entries.reinstate(ann, owner, replay=True)
    assert fixture_of(season, "Ann").leg_list[0].how == "forfeit"


def test_reinstating_is_not_offered_once_the_next_season_is_set_up(owner, client_of):
    season = new_season(owner, 2)
    entries.withdraw(ann := entry(season, "Ann"), owner)
    timing = {name: getattr(season, name) for name in ("start_day", "start_time", "zone", "round_days")}
    following = Season(club=owner.club, previous=season, format="swiss", **timing, **terms(owner.club))
    setup.create(following, ["League"], owner)
    assert path_to(ann, "reinstate") not in desk(season, client_of(owner.player))
    with pytest.raises(LeagueError, match="next season has been set up"):
        entries.reinstate(ann, owner)


def test_reinstating_is_not_offered_for_someone_who_left_the_club(owner, client_of):
    season = new_season(owner)
    ann = entry(season, "Ann")
    memberships.remove(ann.member, ann.member)
    assert "left the club" in desk(season, client_of(owner.player))
    assert path_to(ann, "reinstate") not in desk(season, client_of(owner.player))


@pytest.mark.parametrize(
    ("format", "reason"), [("swiss", "would get no game"), ("knockout", "only a substitute")]
)
def test_the_desk_says_why_no_player_can_be_added(owner, client_of, format, reason):
    season, organiser = new_season(owner, format=format), client_of(owner.player)
    play_round(season, owner)
    assert reason in desk(season, organiser)
    assert "Add a player" not in desk(season, organiser)
    form = {"member": enrol(owner.club, "Zed").pk, "division": season.stages.get().pk}
    assert reason in organiser.post(f"{season.get_absolute_url()}/entries/new", form).text
    assert season.entries.count() == 4


def test_someone_who_was_substituted_is_offered_only_their_own_place(owner, client_of):
    season, organiser = new_season(owner), client_of(owner.player)
    entries.substitute(place := entry(season, "Ann"), enrol(owner.club, "Zed"), owner)
    assert ">Ann</option>" in organiser.get(path_to(place, "substitute")).text
    assert ">Ann</option>" not in organiser.get(path_to(entry(season, "Bob"), "substitute")).text
    assert ">Ann</option>" not in organiser.get(f"{season.get_absolute_url()}/entries/new").text


def test_a_full_season_does_not_offer_to_enter_it(owner, client_of):
    season = new_season(owner, 64, start=False, member={"claimed": False})
    assert "Enter this season" not in client_of(owner.player).get(season.get_absolute_url()).text
    entries.withdraw(entry(season, "Ann"), owner)
    assert "Enter this season" in client_of(owner.player).get(season.get_absolute_url()).text


def test_a_raid_in_which_one_side_has_no_decisions_is_not_offered_for_a_round(owner):
    keys = {offer.key for offer in scenarios_of(owner.club)}
    assert ("dogfight/battle-of-britain" in keys, "dogfight/fortresses-1942" in keys) == (True, False)


@pytest.mark.parametrize(("players", "places"), [(4, 4), (6, 8)])
def test_a_play_off_can_be_drawn_again_for_a_reinstated_player(owner, client_of, players, places):
    season, organiser = new_season(owner, players, title_play_off=places), client_of(owner.player)
    for _ in range(players - 2):
        play_round(season, owner)
    for leg in Ledger(season).open_legs:
        if "Ann" not in map(str, leg.sides):
            award(leg, min(map(str, leg.sides)), owner)
    ann = entry(season, "Ann")
    organiser.post(path_to(ann, "withdraw"))
    play_off = season.stages.get(kind="title")
    assert (len(play_off.field), "Scrap" in desk(season, organiser)) == (players - 1, False)

    organiser.post(path_to(ann, "reinstate"), {"replay": "1"})
    award(fixture_of(season, "Ann").leg_list[0], "Ann", owner)
    assert "Scrap" in desk(season, organiser)
    organiser.post(f"{season.get_absolute_url()}/stages/{play_off.pk}/scrap")
    field = season.stages.get(kind="title").field
    assert (len(field), field[0]) == (players, ann.pk)
