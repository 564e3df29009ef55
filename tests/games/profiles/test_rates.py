"""A class behind one address gets in, and a guesser does not."""

import pytest
from django.test import Client

from games.players.limits import Limit
from games.players.recovery import recovery_path
from tests.games.profiles.visiting import NEW_PASSWORD, account_of, reset_password, sign_in, sign_up
from tests.people import give_account

PUPILS = [f"Pupil {number}" for number in range(60)]


@pytest.fixture(autouse=True)
def _in_one_window(db, monkeypatch):
    monkeypatch.setattr("games.players.limits.WINDOW", 10**9)


@pytest.mark.slow
def test_a_class_of_60_plays_as_guests_signs_up_and_signs_in_with_mistakes(smtp, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    assert Client().post("/settings", {"name": "Teacher"}).status_code == 302
    for number, name in enumerate(PUPILS):
        client = Client()
        assert client.post("/settings", {"name": name}).status_code == 302
        assert "too common" in sign_up(client, name, password1="password").text
        assert sign_up(client, name, email=f"pupil{number}@example.org").status_code == 302
    assert len(smtp.deliver()) == 60
    for name in PUPILS:
        for _ in range(2):
            assert "not correct" in sign_in(Client(), name, "mistyped").text
        assert sign_in(Client(), name).status_code == 302


def test_a_class_of_60_can_ask_for_new_passwords():
    for number in range(60):
        asked = Client().post("/accounts/password/reset/", {"email": f"pupil{number}@example.org"})
        assert asked.status_code == 302


def test_guesses_at_one_account_count_together_however_they_are_made(player, opponent):
    give_account(player), give_account(opponent)
    logins = ["Amber Kite", "AMBER  kite", "amber.kite@example.org", "Amber.Kite@example.org", "amber kite"]
    for number, login in enumerate(logins):
        elsewhere = {"REMOTE_ADDR": f"192.0.2.{number}", "HTTP_HOST": f"localhost:{8000 + number}"}
        assert "not correct" in sign_in(Client(), login, "wrong", **elsewhere).text
    page = sign_in(Client(), "Amber Kite").text
    assert "Too many failed" in page
    assert "Try again in" in page
    assert sign_in(Client(), "Iron Heron").status_code == 302


def test_right_passwords_do_not_count_and_a_new_password_ends_the_wait(player):
    give_account(player)
    assert [sign_in(Client(), player.name).status_code for _ in range(7)] == [302] * 7
    for _ in range(6):
        sign_in(Client(), player.name, "wrong")
    player.user.refresh_from_db()
    reset_password(recovery_path(player))
    phone = Client()
    sign_in(phone, player.name, NEW_PASSWORD)
    assert account_of(phone) == "Amber Kite"


def test_one_address_cannot_try_accounts_without_end(player, monkeypatch):
    monkeypatch.setattr("games.profiles.passwords.SIGN_INS", Limit(3, "tries"))
    give_account(player)
    for number in range(3):
        sign_in(Client(), f"Nobody {number}")
    assert "The limit is 3 tries" in sign_in(Client(), player.name).text
    assert sign_in(Client(), player.name, REMOTE_ADDR="192.0.2.1").status_code == 302


def test_allauths_own_limits_say_when_to_try_again():
    answers = [Client().post("/accounts/password/reset/", {"email": "bea@example.org"}) for _ in range(6)]
    assert [answer.status_code for answer in answers] == [302] * 5 + [429]
    assert answers[-1]["Retry-After"] == "60"
