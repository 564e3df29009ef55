from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from games.notices.mail import DELIVERY, can_reach, reachable, send_later
from games.notices.models import Letter
from tests.mailing import links_in
from tests.people import give_account


@pytest.fixture
def reader(player, smtp):
    return give_account(player)


def retry(smtp):
    DELIVERY.jobs.update(due=timezone.now())
    return smtp.deliver()


def test_mail_waits_in_the_outbox_and_goes_once(reader, smtp):
    assert send_later(reader, "turn", "Your move against Zoë", "Fly, Zoë.")
    assert smtp.messages == []
    smtp.deliver()
    [mail] = retry(smtp)
    assert (mail["To"], mail["Subject"]) == ("amber.kite@example.org", "Your move against Zoë")
    assert mail.get_content().startswith("Fly, Zoë.")


def test_mail_is_undone_with_its_cause(reader, smtp):
    with transaction.atomic():
        send_later(reader, "turn", "Your move", "")
        transaction.set_rollback(True)
    assert smtp.deliver() == []


def test_only_a_confirmed_address_is_reached_and_only_with_a_mail_server(reader, opponent, settings):
    assert can_reach(reader)
    assert not send_later(opponent, "turn", "To a guest", "")
    give_account(opponent).user.emailaddress_set.update(verified=False)
    assert not send_later(opponent, "turn", "To an unconfirmed address", "")
    assert reachable([reader, opponent]) == {reader.pk}
    settings.SENDS_MAIL = False
    assert not send_later(reader, "turn", "With no server", "")
    assert not Letter.objects.exists()


def test_failed_mail_is_tried_again(reader, smtp):
    smtp.refusal = "451 Later"
    send_later(reader, "clock", "Hurry", "")
    assert smtp.deliver() == []
    smtp.refusal = None
    assert [mail["Subject"] for mail in retry(smtp)] == ["Hurry"]


@pytest.mark.parametrize(
    ("refusal", "hours", "kept"), [("451 Later", 23, 1), ("451 Later", 25, 0), ("550 No", 0, 0)]
)
def test_mail_is_given_up_after_a_day_or_when_refused_for_good(reader, smtp, refusal, hours, kept):
    smtp.refusal = refusal
    send_later(reader, "turn", "Your move", "")
    Letter.objects.update(created=timezone.now() - timedelta(hours=hours))
    smtp.deliver()
    assert Letter.objects.count() == DELIVERY.jobs.count() == kept


def test_a_name_stays_text_in_the_subject(reader, smtp):
    send_later(reader, "turn", "Hi\r\nBcc: x@example.org\0 =?utf-8?q?=0A?=", "")
    [mail] = smtp.deliver()
    assert mail["Bcc"] is None
    assert mail["Subject"] == "Hi Bcc: x@example.org = ?utf-8?q?=0A?="


def test_one_post_with_no_cookie_stops_that_topic_alone(reader, smtp):
    send_later(reader, "turn", "Your move", "")
    [mail] = smtp.deliver()
    [link] = links_in(mail)
    assert dict(mail.raw_items())["List-Unsubscribe"].strip() == f"<{link}>"
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    program = Client(enforce_csrf_checks=True)

    program.get(link)
    assert program.post(link.replace("-turn", "-clock")).status_code == 404
    reader.refresh_from_db()
    assert send_later(reader, "turn", "Already in the outbox", "")

    assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    reader.refresh_from_db()
    assert not send_later(reader, "turn", "Your move", "")
    assert send_later(reader, "clock", "Hurry", "")
    assert [mail["Subject"] for mail in smtp.deliver()] == ["Your move", "Hurry"]
