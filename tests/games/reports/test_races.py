"""A report is deleted, or its people depart, while someone is writing. Run these on PostgreSQL too."""

import pytest

from games.profiles.departures import forget
from games.reports.models import Consent, Reply, Report
from tests.games.coach.reviewing import resign
from tests.games.planning.supposing import chase
from tests.games.profiles.test_races import overlapping
from tests.games.reports.reporting import Writer

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("departs", [False, True])
def test_a_reply_on_its_way_goes_with_the_report(author, reader, player, departs):
    author.note("The story", key="a")
    deletion = (lambda: forget(player)) if departs else (lambda: author.client.post(f"{author.url}/delete"))
    overlapping(lambda: reader.reply("Just in time", note="a"), deletion)
    assert (Report.objects.count(), Reply.objects.count()) == (0, 0)


def test_a_player_who_departs_while_being_asked_leaves_no_question_open(player, opponent, client_of):
    author = Writer.begin(client_of(player), resign(chase(player, opponent, private=True), player))
    overlapping(lambda: author.share("public"), lambda: forget(opponent))
    assert (Consent.objects.count(), author.report.audience) == (0, "private")
