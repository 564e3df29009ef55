"""Other apps hear when a player becomes reachable, and when a sign-in ends."""

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.test import Client

from games.players.recovery import recovery_path
from games.players.signals import reachable, sign_in_ended
from tests.games.profiles.visiting import NEW_PASSWORD, reset_password, sign_in, sign_up
from tests.people import PASSWORD, give_account


@pytest.fixture
def reached():
    heard = []

    def note(player, **signal):
        heard.append(player)

    reachable.connect(note)
    yield heard
    reachable.disconnect(note)


@pytest.fixture
def ended_by(django_capture_on_commit_callbacks):
    """Gives the IDs of the players whose sign-ins a call ends."""

    def ended_by(call):
        heard = set()

        def note(player_id, **signal):
            heard.add(player_id)

        sign_in_ended.connect(note)
        with django_capture_on_commit_callbacks(execute=True):
            call()
        sign_in_ended.disconnect(note)
        return heard

    return ended_by


def test_a_guest_is_reachable_on_signing_up_or_in(player, opponent, outsider, client_of, reached):
    sign_up(client_of(player))
    sign_in(client_of(opponent), give_account(outsider).name)
    assert reached == [player, outsider]


def test_a_player_is_reachable_on_confirming_an_address(player, client, reached):
    address = EmailAddress.objects.create(user=give_account(player).user, email="new@example.org")
    client.post(f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/")
    assert reached == [player]


def test_a_player_is_reachable_on_turning_mail_on_but_not_off(player, client_of, smtp, reached):
    client = client_of(give_account(player))
    client.post("/settings", {"name": player.name})
    assert reached == []
    client.post("/settings", {"name": player.name, "mail_clock": "on"})
    assert reached == [player]


def test_a_player_is_reachable_when_a_ban_is_lifted(player, admin_client, reached):
    for action in ("ban", "lift_ban"):
        admin_client.post("/admin/players/player/", {"action": action, "_selected_action": player.pk})
    assert reached == [player]


def test_every_ending_of_a_sign_in_is_announced(player, opponent, outsider, client_of, ended_by):
    account, guest, other_guest = client_of(give_account(player)), client_of(opponent), client_of(outsider)
    change = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert ended_by(lambda: Client().get("/")) == set()
    assert ended_by(lambda: sign_in(guest, player.name)) == {opponent.pk}
    assert ended_by(lambda: guest.post("/accounts/logout/")) == {player.pk}
    assert ended_by(lambda: account.post("/accounts/password/change/", change)) == {player.pk}
    player.user.refresh_from_db()
    assert ended_by(lambda: reset_password(recovery_path(player))) == {player.pk}
    assert ended_by(lambda: other_guest.post("/settings/delete")) == {outsider.pk}
