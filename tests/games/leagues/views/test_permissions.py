"""Every route is listed as someone's, so a new one cannot be left unguarded unnoticed."""

import pytest
from django.apps import apps
from django.urls import get_resolver, reverse

from games.leagues.clubs import administration, memberships
from games.leagues.formats.stages import LeagueError
from games.leagues.models import Club, Role
from tests.games.leagues.organising import enrol, fixture_of, new_season

ANYONES = {
    *("clubs", "found", "club", "join", "invitation", "claim", "members", "season", "rules", "aces", "stage"),
    *("round", "match", "calendar", "standings_file", "results_file", "ratings", "leaderboard"),
    "records_file",
}
MEMBERS = {"log", "leave", "sign_up", "drop_out"}
PLAYERS = {"propose", "accept", "ready"}
ROUTES = {
    name: patterns[0][0][1]
    for name, patterns in get_resolver("games.leagues.urls").reverse_dict.items()
    if isinstance(name, str)
}
ORGANISERS = set(ROUTES) - ANYONES - MEMBERS - PLAYERS


@pytest.fixture
def address(owner):
    season = new_season(owner)
    fixture = fixture_of(season, "Ann")
    values = {
        "club_id": owner.club_id,
        "season_id": season.pk,
        "stage_id": fixture.round.stage_id,
        "match_id": fixture.pk,
        "entry_id": fixture.first_id,
        "member_id": fixture.first.member_id,
        "announcement_id": owner.club.announcements.create(text="Hello").pk,
        "number": 1,
        "proposal": 0,
    }
    return lambda name, **other: reverse(
        f"leagues:{name}", kwargs={key: (values | other)[key] for key in ROUTES[name]}
    )


def everything():
    return [list(model.objects.values()) for model in apps.get_app_config("leagues").get_models()]


def test_only_organisers_can_organise(owner, address, client, client_of, outsider):
    administration.found(Club(name="Rivals"), outsider)
    member, former = enrol(owner.club, "Mia"), enrol(owner.club, "Old hand", role=Role.ORGANISER)
    memberships.remove(former, owner)
    before = everything()
    for visitor, barred in (
        (client, ORGANISERS | MEMBERS | PLAYERS),
        (client_of(outsider), ORGANISERS | MEMBERS | PLAYERS),
        (client_of(former.player), ORGANISERS | MEMBERS | PLAYERS),
        (client_of(member.player), ORGANISERS | PLAYERS),
    ):
        for name in barred:
            answers = {visitor.get(address(name)).status_code, visitor.post(address(name)).status_code}
            assert answers in ({403}, {403, 405}), name
    assert everything() == before


def test_an_organiser_cannot_reach_another_clubs_rows_through_their_own(address, client_of, outsider):
    rival = administration.found(Club(name="Rivals"), outsider)
    own = {"club_id": rival.club_id, "season_id": new_season(rival).pk}
    visitor, before = client_of(outsider), everything()
    for name in ORGANISERS:
        if len(ROUTES[name]) > 1:
            assert visitor.post(address(name, **own)).status_code == (302 if name == "retract" else 404), name
    assert everything() == before


def test_every_page_opens_for_an_owner(owner, address, client_of):
    visitor = client_of(owner.player)
    for name in set(ROUTES) - PLAYERS - {"invitation", "claim", "leaderboard", "calendar"}:
        expected = {409} if name in ("settings", "next_season") else {200, 405}
        assert visitor.get(address(name), follow=True).status_code in expected, name


def test_addresses_and_links_are_for_organisers_alone(owner, client_of):
    kept, member = enrol(owner.club, "Kim", claimed=False, email="kim@example.org"), enrol(owner.club, "Mia")
    page = f"/clubs/{owner.club_id}/members"
    for secret in (kept.token, kept.email, owner.club.token):
        assert secret in client_of(owner.player).get(page).text
        assert secret not in client_of(member.player).get(page).text


def test_only_owners_give_roles_and_a_club_keeps_one(owner):
    organiser = enrol(owner.club, "Org", role=Role.ORGANISER)
    for change, refusal in (
        (lambda: memberships.edit(organiser, organiser, "Org", "", Role.OWNER), "Only an owner"),
        (lambda: memberships.remove(owner, organiser), "Only an owner"),
        (lambda: memberships.release(owner, organiser), "cannot be reissued"),
        (lambda: memberships.edit(owner, owner, owner.name, "", Role.MEMBER), "needs an owner"),
        (lambda: memberships.remove(owner, owner), "needs an owner"),
    ):
        with pytest.raises(LeagueError, match=refusal):
            change()


def test_an_invited_club_needs_its_current_link(owner, client):
    club, old = owner.club, owner.club.invitation_path
    Club.objects.update(open=False)
    administration.renew_invitation(club, owner)
    for path in (f"/clubs/{club.pk}/join", old):
        assert client.post(path, {"name": "Mia"}).status_code == 403
    assert client.post(club.invitation_path, {"name": "Mia"}).status_code == 302
    assert club.members.filter(name="Mia").exists()


def test_a_claim_link_is_not_spent_by_looking_and_works_once(owner, client, client_of, outsider):
    kept = enrol(owner.club, "Kim", claimed=False)
    assert client_of(outsider).get(kept.claim_path).status_code == 200
    assert client.post(kept.claim_path).status_code == 302
    assert client_of(outsider).post(kept.claim_path).status_code == 404
    kept.refresh_from_db()
    assert kept.player.name == "Kim"
