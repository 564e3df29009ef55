"""Three people, and the means to act as them."""

from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.test import Client

from games.play.actions.transaction import find_game
from games.players.guests import SESSION_KEY
from games.players.models import Player
from tests.games.play.sitting import start_mirror

PASSWORD = "six o'clock high"


def give_account(person, address=None):
    """An account with `PASSWORD` and a confirmed address, by default like amber.kite@example.org."""
    address = address or f"{person.name.lower().replace(' ', '.')}@example.org"
    person.user = User.objects.create_user(person.name, address, PASSWORD)
    person.save()
    EmailAddress.objects.create(user=person.user, email=address, verified=True, primary=True)
    return person


@pytest.fixture
def player(db):
    return Player.objects.create(name="Amber Kite")


@pytest.fixture
def opponent(db):
    return Player.objects.create(name="Iron Heron")


@pytest.fixture
def outsider(db):
    """Has no seat."""
    return Player.objects.create(name="Quiet Skua")


@pytest.fixture
def client_of(db):
    """Gives a test client whose session is that person's."""

    def client_of(person):
        client = Client()
        if person.user:
            client.force_login(person.user)
        session = client.session
        session[SESSION_KEY] = person.pk
        session.save()
        return client

    return client_of


@pytest.fixture
def duel(player, opponent, monkeypatch):
    """A game of `mirror` in which `player` is to move, and `opponent` holds the other side.

    Its dice are the same in every run.
    """
    with monkeypatch.context() as patch:
        patch.setattr(
            "games.play.lobby.new_games.secrets", SimpleNamespace(token_hex=lambda size: "5e" * size)
        )
        game = start_mirror(player, player, player)
    game.seats.exclude(side=game.deciding_seat.side).update(player=opponent)
    return find_game(game.id)
