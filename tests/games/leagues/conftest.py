import pytest

from games.leagues.clubs import administration
from games.leagues.models import Club
from tests.games.play.passing_time import time  # noqa: F401


@pytest.fixture
def owner(time, player):  # noqa: F811
    """The founder of a club, who does not play in its seasons."""
    return administration.found(Club(name="Tangmere Circle"), player)
