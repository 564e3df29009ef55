"""An email address gives and takes away nothing until it is confirmed."""

import re
import time
from types import SimpleNamespace

import pytest
from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.models import User
from django.test import Client

from games.players.models import Player
from games.players.recovery import recovery_path
from tests.games.profiles.visiting import account_of, reset_password, sign_in, sign_up
from tests.mailing import links_in
from tests.people import give_account

ADDRESS = "bea@example.org"


@pytest.fixture(autouse=True)
def _with_confirmation(db, smtp, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"


@pytest.fixture(params=["at sign-up", "as a change"])
def mistaken(request, smtp):
    """The browser of Ann, who has typed in Bea's address. Bea has its confirmation mail."""
    client = Client()
    if request.param == "at sign-up":
        sign_up(client, "Ann", email=ADDRESS)
    else:
        client.force_login(give_account(Player.objects.create(name="Ann")).user)
        client.post("/accounts/email/", {"action_add": "", "email": ADDRESS})
    assert len(smtp.deliver()) == 1
    return client


def ask_for_reset():
    return Client().post("/accounts/password/reset/", {"email": ADDRESS}, follow=True)


def test_an_unconfirmed_address_resets_nothing(mistaken, smtp):
    page = ask_for_reset().text
    assert len(smtp.deliver()) == 1
    assert "never confirmed gets no link" in page


def test_the_addresss_owner_can_sign_up_confirm_it_and_reset_their_own_password(mistaken, smtp):
    bea = Client()
    sign_up(bea, "Bea", email=ADDRESS)
    assert account_of(bea) == "Bea"
    bea.post(links_in(smtp.deliver()[1])[0])
    ask_for_reset()
    [mail] = smtp.deliver()[2:]
    assert account_of(reset_password(links_in(mail)[0])) == "Bea"
    assert account_of(mistaken) == "Ann"


def test_the_addresss_owner_can_change_to_it(mistaken, smtp, player, client_of):
    client = client_of(give_account(player))
    client.post("/accounts/email/", {"action_add": "", "email": ADDRESS})
    client.post(links_in(smtp.deliver()[1])[0])
    assert list(player.user.emailaddress_set.values_list("email", "verified")) == [(ADDRESS, True)]


def test_a_shared_unconfirmed_address_signs_in_whoevers_password_is_given(mistaken):
    sign_up(Client(), "Bea", email=ADDRESS, password1="her own password")
    for _ in range(6):
        sign_in(Client(), "Ann", "wrong")
    bea = Client()
    sign_in(bea, ADDRESS, "her own password")
    assert account_of(bea) == "Bea"


def test_once_confirmed_an_address_is_nobody_elses(mistaken, smtp):
    give_account(Player.objects.create(name="Bea"), ADDRESS)
    link, client = links_in(smtp.messages[0])[0], Client()
    assert "already confirmed" in client.get(link).text
    client.post(link)
    assert EmailAddress.objects.get(email=ADDRESS, verified=True).user.username == "Bea"

    page = mistaken.post("/accounts/email/", {"action_send": "", "email": ADDRESS}, follow=True).text
    assert "another account has confirmed" in page
    assert "has confirmed this address" in sign_up(Client(), "Cy", email=ADDRESS).text
    assert len(smtp.deliver()) == 1
    # The two have the same password.
    sign_in(client, ADDRESS)
    assert account_of(client) == "Bea"


def link_as_released(user):
    token = EmailAwarePasswordResetTokenGenerator().make_token(user)
    return f"/accounts/password/reset/key/{user_pk_to_url_str(user)}-{token}/"


def test_a_link_that_an_earlier_release_sent_to_an_unconfirmed_address_is_void(mistaken, player):
    assert "Location" not in Client().get(link_as_released(User.objects.get(username="Ann")))
    assert account_of(reset_password(link_as_released(give_account(player).user))) == "Amber Kite"


def test_the_hosts_recovery_link_still_opens_an_account_with_an_unconfirmed_address(mistaken):
    assert account_of(reset_password(recovery_path(Player.objects.get(name="Ann")))) == "Ann"


def test_resending_too_soon_says_when_to_try_again(mistaken, smtp, monkeypatch):
    def resend():
        return mistaken.post("/accounts/email/", {"action_send": "", "email": ADDRESS}, follow=True).text

    mistaken.get("/settings")
    page = resend()
    wait = int(re.search(r"Try again in (\d+) seconds", page)[1])
    assert 0 < wait <= 60
    assert "We have sent" not in page
    assert len(smtp.deliver()) == 1

    later = SimpleNamespace(time=lambda: time.time() + wait)
    monkeypatch.setattr("django.core.cache.backends.locmem.time", later)
    assert "We have sent" in resend()
    assert len(smtp.deliver()) == 2


def test_many_accounts_cannot_flood_one_address(smtp, monkeypatch):
    monkeypatch.setattr("games.players.limits.WINDOW", 10**9)
    for number in range(8):
        sign_up(Client(), f"Pest {number}", email=ADDRESS)
    assert len(smtp.deliver()) == 6
