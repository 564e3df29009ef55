import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher, check_password
from django.db import connection

from games.players.hashing import QueueingHasher
from games.players.models import Player
from jetduel_site import settings as site_settings


def test_a_password_that_django_stored_still_opens(settings):
    settings.PASSWORD_HASHERS = site_settings.PASSWORD_HASHERS
    stored = PBKDF2PasswordHasher().encode("tally ho", "salt", iterations=10)
    assert check_password("tally ho", stored)


@pytest.mark.django_db(transaction=True)
def test_hashing_holds_no_connection_to_postgresql():
    Player.objects.count()
    QueueingHasher().encode("tally ho", "salt", iterations=10)
    assert (connection.connection is None) == (connection.vendor == "postgresql")
