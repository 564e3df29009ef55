"""Opening a kept place's link when one is in the club already."""

import re

from games.leagues.clubs import memberships
from games.leagues.models import Role
from games.leagues.seasons import setup
from games.leagues.seasons.ledger import Ledger
from games.profiles.departures import forget
from tests.games.leagues.organising import enrol, fixture_of, logged, new_season, play_out, table

BOTH_ARE_ME = {"same_person": "yes"}


def entered_twice(owner, start):
    """Return the kept place of Ann, who is the owner, in a season that has the owner and Bob too."""
    season = new_season(owner, 2, start=False, member={"claimed": False})
    season.entries.create(division=season.stages.get(), member=owner)
    if start:
        setup.start(season, owner)
    return season, owner.club.members.get(name="Ann")


def test_claiming_someone_elses_link_leaves_both_places_alone(owner, client_of):
    kept, visitor = enrol(owner.club, "Kim", claimed=False), client_of(owner.player)
    before = list(owner.club.members.values())
    assert "You are already in" in visitor.get(kept.claim_path).text
    assert visitor.post(kept.claim_path).status_code == 409
    assert list(owner.club.members.values()) == before


def test_an_organiser_who_is_entered_twice_becomes_one_and_keeps_their_name_and_role(owner, client_of):
    season, kept = entered_twice(owner, start=False)
    assert client_of(owner.player).post(kept.claim_path, BOTH_ARE_ME).status_code == 302
    assert list(owner.club.members.values_list("name", "role")) == [
        (owner.name, Role.OWNER),
        ("Bob", Role.MEMBER),
    ]
    assert list(season.entries.values_list("member__name", "seed")) == [(owner.name, 1), ("Bob", 2)]


def test_a_merged_place_is_withdrawn_from_a_started_season_that_has_both(owner, client_of):
    season, kept = entered_twice(owner, start=True)
    client_of(owner.player).post(kept.claim_path, BOTH_ARE_ME)
    assert dict(season.entries.values_list("member__name", "withdrawn")) == {
        "Ann (merged)": True,
        "Bob": False,
        owner.name: False,
    }
    assert memberships.membership(owner.club, owner.player) == owner


def test_a_merged_place_brings_its_waiting_game(owner, opponent):
    season = new_season(owner, 2, member={"claimed": False})
    memberships.claim(owner.club.members.get(name="Bob"), opponent)
    memberships.claim(owner.club.members.get(name="Ann"), owner.player, same_person=True)
    assert {seat.player for seat in Ledger(season).open_legs[0].game.seating} == {owner.player, opponent}


def test_a_merged_place_brings_its_results_and_titles(owner):
    season = new_season(owner, 2, member={"claimed": False})
    play_out(season, owner)
    memberships.claim(owner.club.members.get(name="Ann"), owner.player, same_person=True)
    season.refresh_from_db()
    assert (season.champion, table(season)) == (owner, [(owner.name, 1), ("Bob", 0)])


def test_deletion_takes_a_members_earlier_names_out_of_the_log(owner):
    member, kept = enrol(owner.club, "Kym (Jr.)"), enrol(owner.club, "金さん", claimed=False)
    memberships.edit(member, owner, "Kim to Go", "", Role.MEMBER)
    memberships.claim(kept, member.player, same_person=True)
    memberships.edit(member, owner, "Kimberley", "", Role.MEMBER)
    memberships.edit(enrol(owner.club, "Bib"), owner, "Bob", "", Role.MEMBER)
    forget(member.player)
    assert [name for name in ("Kym", "Kim", "金", "Bib") if name in logged(owner.club)] == ["Bib"]


def test_a_club_whose_last_claimed_member_departs_cancels_its_season(owner, client_of):
    new_season(owner, 4, member={"claimed": False})
    client_of(owner.player).post("/settings/delete")
    assert not owner.club.seasons.exists()


def test_a_guest_is_marked_on_their_fixture_and_as_champion(owner, client):
    season = new_season(owner, 2)
    assert "<bdi>Ann</bdi> <small>(guest)</small> v" in client.get(fixture_of(season).get_absolute_url()).text
    play_out(season, owner)
    for page, opening in ((season, "Champion</small> "), (owner.club, "<b>")):
        marked = rf"{opening}\s*<a [^>]*><bdi>Ann</bdi></a>\s*<small>\(guest\)</small>"
        assert re.search(marked, client.get(page.get_absolute_url()).text)
