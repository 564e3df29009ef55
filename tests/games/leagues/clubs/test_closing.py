"""An owner closes a club."""

from games.leagues.models import Club, Role, Season
from games.play.models import Game, Status
from tests.games.leagues.organising import enrol, new_season


def test_only_an_owner_is_offered_the_way_to_close_the_club(owner, client_of):
    club = owner.club
    organiser = enrol(club, "Ann", role=Role.ORGANISER)
    link = f'href="/clubs/{club.pk}/close"'
    assert link in client_of(owner.player).get(club.get_absolute_url()).text
    assert link not in client_of(organiser.player).get(club.get_absolute_url()).text
    client_of(organiser.player).post(f"/clubs/{club.pk}/close", {"sure": "on"})
    assert Club.objects.exists()


def test_closing_needs_a_tick_and_then_ends_the_games_in_which_nobody_has_moved(owner, client_of):
    new_season(owner)
    client, address = client_of(owner.player), f"/clubs/{owner.club.pk}/close"
    games = Game.objects.filter(status=Status.PLAYING).count()
    assert games
    assert "Tick the box" in client.post(address).text
    assert Season.objects.exists()
    assert client.post(address, {"sure": "on"}).status_code == 302
    assert not Club.objects.exists()
    assert list(Game.objects.values_list("status", "rated")) == [(Status.FINISHED, False)] * games
