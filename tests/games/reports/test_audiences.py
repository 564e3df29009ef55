"""Where reports are listed, and the consent of a private game's players."""

import pytest

from games.leagues.clubs import administration
from games.leagues.models import Club
from games.play.actions.transaction import find_game
from games.players.relations import relate
from games.profiles.departures import forget
from tests.games.coach.reviewing import resign
from tests.games.coach.test_fair_play import upload
from tests.games.leagues.organising import fixture_of, new_season
from tests.games.planning.supposing import chase
from tests.games.reports.reporting import Writer
from tests.people import give_account


@pytest.fixture
def secret(player, opponent, client_of):
    """A report by `player` on a private game against `opponent`."""
    return Writer.begin(client_of(player), resign(chase(player, opponent, private=True), player))


@pytest.mark.parametrize(
    ("audience", "for_members", "for_others"),
    [("private", False, False), ("link", False, False), ("club", True, False), ("public", True, True)],
)
def test_lists_show_a_report_to_its_audience(
    author, club, player, opponent, client_of, client, audience, for_members, for_others
):
    author.share(audience, club)
    game = author.report.game_id
    for page in (
        club.get_absolute_url(),
        player.get_absolute_url(),
        f"/games/{game}/debrief",
        "/reports",
        f"/reports?by={player.pk}",
    ):
        shown = [author.url in each.get(page).text for each in (client_of(opponent), client)]
        assert shown == [for_members, for_others], page
    assert all(author.url in author.client.get(page).text for page in ("/mine", f"/games/{game}/debrief"))


def test_a_fixture_links_to_the_reports_on_its_games(player, client_of):
    owner = administration.found(Club(name="Duxford"), player)
    fixture = fixture_of(new_season(owner, 2), "Ann")
    game = resign(fixture.leg_list[0].game, fixture.first.member.player)
    author = Writer.begin(client_of(player), game).share("club", owner.club)
    assert author.url in client_of(fixture.second.member.player).get(fixture.get_absolute_url()).text


def test_lists_leave_out_a_muted_author(author, reader, player, opponent):
    relate(opponent.pk, player.pk, "mute")
    assert author.url not in reader.client.get("/reports").text


def test_only_a_member_posts_to_a_club_and_only_members_read_there(
    finished, club, outsider, player, opponent, client_of
):
    stranger = Writer.begin(client_of(outsider), finished)
    assert (
        stranger.client.post(f"{stranger.url}/share", {"audience": "club", "club": club.pk}).status_code
        == 422
    )
    member = Writer.begin(client_of(opponent), finished).share("club", club).read_by(client_of(player))
    assert member.reply("Hello").status_code == 200
    club.members.filter(player=player).update(left=True)
    assert (member.reply("Hello").status_code, "for the members of" in member.get().text) == (404, True)


def test_an_organiser_takes_a_report_off_the_club_and_its_author_keeps_it(author, club, opponent, client_of):
    organiser = author.share("club", club).read_by(client_of(opponent))
    assert author.client.post(f"{author.url}/off-club").status_code == 403
    assert organiser.client.post(f"{author.url}/off-club").status_code == 302
    assert (organiser.get().status_code, author.get().status_code) == (404, 200)
    assert author.client.post(f"{author.url}/share", {"audience": "club", "club": club.pk}).status_code == 422


def test_a_private_games_report_goes_wider_only_while_its_players_agree(
    secret, opponent, client_of, client, smtp
):
    asked, stranger = secret.read_by(client_of(give_account(opponent))), secret.read_by(client)
    secret.share("public")
    assert "asks to share" in smtp.deliver()[0]["Subject"]
    assert "asks to share" in asked.client.get("/mine").text
    assert (stranger.get().status_code, "has not answered" in secret.get("/share").text) == (404, True)
    asked.answer("yes")
    assert [stranger.get(route).status_code for route in ("", "/game/frames/0")] == [200, 200]
    assert client.get(f"/games/{secret.report.game_id}").status_code == 404
    asked.answer("no")
    assert [stranger.get(route).status_code for route in ("", "/game/frames/0", "/preview.png")] == [404] * 3


def test_consent_covers_a_narrower_audience_but_not_a_wider_one(secret, opponent, client_of, client):
    asked, stranger = secret.read_by(client_of(opponent)), secret.read_by(client)
    secret.share("link")
    asked.answer("yes")
    secret.share("public")
    assert stranger.get().status_code == 404
    assert asked.client.post(f"{secret.url}/consent", {"given": "yes", "asked": "link"}).status_code == 422
    asked.answer("yes")
    secret.share("link")
    assert stranger.get().status_code == 200


def test_a_refusal_stands_however_the_audience_is_changed(secret, opponent, client_of, client):
    secret.share("public").read_by(client_of(opponent)).answer("no")
    for audience in ("link", "private", "public"):
        assert secret.share(audience).read_by(client).get().status_code == 404
    assert "asks to share" not in client_of(opponent).get("/mine").text


def test_a_player_who_departs_without_agreeing_does_not_release_the_report(secret, opponent, client):
    secret.share("public")
    forget(opponent)
    assert secret.read_by(client).get().status_code == 404


def test_an_uploaded_copy_of_a_private_game_needs_the_same_consent(secret, opponent, client_of, client):
    copy = find_game(upload(secret.client, secret.report.game).rpartition("/")[2])
    again = Writer.begin(secret.client, copy).share("public")
    assert again.read_by(client).get().status_code == 404
    again.read_by(client_of(opponent)).answer("yes")
    assert again.read_by(client).get().status_code == 200


def test_a_refusal_outlasts_its_player(secret, opponent, client_of, client):
    secret.share("link").read_by(client_of(opponent)).answer("no")
    forget(opponent)
    assert secret.share("public").read_by(client).get().status_code == 404


def test_a_banned_player_can_withdraw_and_a_clubs_link_shows_outsiders_nothing(
    secret, club, opponent, client_of, client
):
    asked = secret.share("club", club).read_by(client_of(opponent))
    asked.answer("yes")
    assert [secret.read_by(client).get(route).status_code for route in ("", "/preview.png")] == [404, 404]
    type(opponent).objects.filter(pk=opponent.pk).update(banned=True)
    asked.answer("no")
    assert secret.report.consents.get().given is False


def test_a_clubs_reports_become_private_when_it_closes(author, club):
    author.share("club", club)
    club.delete()
    assert author.report.audience == "private"
