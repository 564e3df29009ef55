import pytest

from games.leagues.clubs import administration
from games.leagues.models import Club
from tests.games.coach.reviewing import AWAY, resign
from tests.games.planning.supposing import chase
from tests.games.play.sitting import move
from tests.games.reports.reporting import Writer


@pytest.fixture
def finished(player, opponent):
    """A game of four rows, in which `player` threw away a shot and then resigned to `opponent`."""
    return resign(move(move(chase(player, opponent), AWAY), "coast"), player)


@pytest.fixture
def author(finished, player, client_of):
    return Writer.begin(client_of(player), finished)


@pytest.fixture
def reader(author, opponent, client_of):
    return author.share("public").read_by(client_of(opponent))


@pytest.fixture
def club(player, opponent, outsider):
    """`opponent` organises it, and `player` is a member."""
    club = administration.found(Club(name="Tangmere Circle"), opponent).club
    club.members.create(name=player.name, player=player)
    return club
