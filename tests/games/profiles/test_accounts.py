import re

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.test import Client

from games.play.actions.offers import ask
from games.play.actions.transaction import find_game
from games.players.models import Player, bearer_of, issue_token
from tests.games.profiles.visiting import reset_password, sign_in, sign_up
from tests.mailing import links_in
from tests.people import PASSWORD, give_account


def can_move(client, game):
    return 'id="decision"' in client.get(game.get_absolute_url()).text


def test_a_guest_gets_back_to_the_seat_from_another_device_and_keeps_it_on_signing_up(
    duel, player, client_of
):
    laptop, phone = client_of(player), Client()
    link = re.search(r'value="([^"]+/resume/[^"]+)"', laptop.post("/settings/link").text)[1]
    phone.get(link)
    assert not can_move(phone, duel)
    phone.post(link)
    assert can_move(phone, duel)

    assert sign_up(phone, "Ämber Kite").status_code == 302
    assert can_move(phone, duel)
    assert Client().post(link).status_code == 404
    assert not can_move(laptop, duel)
    sign_in(laptop, "äMBER  kite")
    assert can_move(laptop, duel)


def test_signing_in_brings_a_guests_games_but_not_their_tokens(duel, player, outsider, client_of):
    token, client = issue_token(player), client_of(player)
    sign_in(client, give_account(outsider).user.email)
    assert find_game(duel.id).deciders == [outsider]
    assert can_move(client, duel)
    assert bearer_of(token) is None


def test_a_guests_offer_to_hand_over_their_seat_stands_after_signing_in(
    duel, player, opponent, outsider, client_of
):
    ask(duel.id, player.pk, "offer-computer")
    sign_in(client_of(player), give_account(outsider).user.email)
    game = ask(duel.id, opponent.pk, "accept-computer")
    assert game.deciding_seat.pilot
    assert not game.seats_of(outsider.pk)


def test_signing_out_gives_up_the_seat(duel, player, client_of):
    client = client_of(give_account(player))
    client.post("/accounts/logout/")
    assert not can_move(client, duel)


@pytest.mark.parametrize(
    ("name", "password", "said"),
    [
        ("IRON heron", PASSWORD, "already has an account"),
        ("a@b", PASSWORD, "cannot hold an @"),
        ("Ace", "password", "too common"),
    ],
)
def test_a_bad_sign_up_is_explained(client, opponent, name, password, said):
    give_account(opponent)
    assert said in sign_up(client, name, password1=password).text
    assert User.objects.count() == 1


def test_an_address_is_confirmed_and_a_password_reset_by_mail(db, client, smtp, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    sign_up(client, email="amber@example.org")
    client.post(links_in(smtp.deliver()[0])[0])
    assert EmailAddress.objects.get().verified

    Client().post("/accounts/password/reset/", {"email": "amber@example.org"})
    assert "Sign out" in reset_password(links_in(smtp.deliver()[1])[0]).get("/settings").text
    assert "Sign out" not in client.get("/settings").text


def test_with_no_mail_the_host_issues_a_recovery_link_that_works_once(duel, player, admin_client, client):
    give_account(player)
    assert "Ask its host" in client.get("/accounts/password/reset/").text
    action = {"action": "issue_recovery_link", "_selected_action": player.pk}
    link = re.search(
        r"alone: ([^<]+)", admin_client.post("/admin/players/player/", action, follow=True).text
    )[1]
    assert can_move(reset_password(link), duel)
    assert "Location" not in Client().get(link)


def test_an_admin_made_at_the_command_line_gets_a_player_with_a_free_name(client, player):
    give_account(player)
    User.objects.create_superuser("amber  kite", password=PASSWORD)
    client.force_login(User.objects.get(is_superuser=True))
    assert Player.objects.get(user__is_superuser=True).name == "amber kite 2"


def test_a_chosen_time_zone_and_a_new_name_are_kept(player, client_of):
    client_of(give_account(player)).post(
        "/settings", {"name": "Kite", "time_zone": "Asia/Kathmandu", "sound": "on"}
    )
    player.refresh_from_db()
    assert (player.zone.key, player.sound, player.user.username) == ("Asia/Kathmandu", True, "Kite")


def test_a_token_works_until_its_owner_revokes_it(player, opponent, client_of):
    token = re.search(
        r'readonly value="([^"]+)"', client_of(player).post("/settings/tokens", {"label": "Bot"}).text
    )[1]
    revoke = f"/settings/tokens/{player.tokens.get().pk}/revoke"
    client_of(opponent).post(revoke)
    assert bearer_of(token) == player
    client_of(player).post(revoke)
    assert bearer_of(token) is None


@pytest.mark.parametrize("path", ["/settings/tokens", "/settings/link"])
def test_reloading_shows_the_same_secret_and_makes_no_second(player, client_of, path):
    client = client_of(player)
    form = {"once": re.search(r'name="once" value="([^"]+)"', client.get("/settings").text)[1]}
    first, second = (
        re.search(r'readonly value="([^"]+)"', client.post(path, form).text)[1] for _ in range(2)
    )
    assert first == second
    assert player.tokens.count() <= 1
