"""A player hears on the site when a real mail server refuses their mail."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.notices.mail import reachable, send_later
from games.notices.models import Letter
from tests.mailing import links_in
from tests.people import give_account

NOTICE = "could not be delivered"


@pytest.fixture
def browser(player, client_of, smtp):
    return client_of(give_account(player))


@pytest.fixture
def refused(player, browser, smtp):
    smtp.refusal = "550 No such mailbox"
    send_later(player, "turn", "Your move", "")
    smtp.deliver()
    smtp.refusal = None


def test_mail_refused_for_good_gives_its_player_a_notice(refused, player, browser, opponent, client_of):
    for path in ("/", "/mine", "/settings"):
        assert f"amber.kite@example.org</bdi> {NOTICE}" in browser.get(path).text
    assert NOTICE not in client_of(opponent).get("/").text
    assert reachable([player]) == set()


def test_a_message_refused_after_its_text_was_sent_gives_the_notice(player, browser, smtp):
    async def refuse(server, session, envelope):
        return "554 Rejected"

    smtp.handle_DATA = refuse
    send_later(player, "turn", "Your move", "")
    smtp.deliver()
    assert NOTICE in browser.get("/").text
    assert not Letter.objects.exists()


def test_a_refused_reset_link_gives_the_notice(player, browser, smtp):
    smtp.refusal = "550 No such mailbox"
    Client().post("/accounts/password/reset/", {"email": player.user.email})
    smtp.deliver()
    assert NOTICE in browser.get("/").text


@pytest.mark.parametrize(("hours", "noticed"), [(23, False), (25, True)])
def test_a_passing_refusal_gives_a_notice_only_on_giving_up(player, browser, smtp, hours, noticed):
    smtp.refusal = "451 Later"
    send_later(player, "turn", "Your move", "")
    Letter.objects.update(created=timezone.now() - timedelta(hours=hours))
    smtp.deliver()
    assert (NOTICE in browser.get("/").text) == noticed


def test_the_notice_goes_when_mail_arrives_again(refused, player, browser, smtp):
    send_later(player, "turn", "Your move", "")
    smtp.deliver()
    assert NOTICE not in browser.get("/").text


def test_the_notice_goes_when_another_address_is_confirmed(refused, browser, smtp):
    browser.post("/accounts/email/", {"action_add": "", "email": "new@example.org"})
    [mail] = smtp.deliver()
    assert NOTICE in browser.get("/").text
    browser.post(links_in(mail)[0])
    assert NOTICE not in browser.get("/").text


def test_dismissing_the_notice_returns_to_the_same_page_of_this_site(refused, browser):
    assert browser.post("/settings/mail-notice", {"next": "/mine"})["Location"] == "/mine"
    assert NOTICE not in browser.get("/").text
    assert browser.post("/settings/mail-notice", {"next": "//example.org"})["Location"] == "/settings"
