import pytest
from django.core.management import call_command

from games.leagues.models import Club, Leg, Season
from games.play.store.records import record_of
from games.reports.models import Report
from rules.core.verification import verify


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_the_demo_has_a_champion_and_a_season_under_way_all_really_played_by_labelled_computers(client):
    for _ in range(2):
        call_command("demo")
    league, cup = Season.objects.filter(club=Club.objects.get())
    assert cup.champion.pilot
    assert (league.started, league.finished) == (True, None)
    played = Leg.objects.exclude(how="")
    assert (played.count(), Leg.objects.filter(how="", game__status="playing").count()) == (3 + 8, 4)
    for leg in played:
        assert (leg.how, leg.winner, leg.tallies.count()) == ("rules", leg.game.ending.winner, 2)
        assert all(seat.pilot for seat in leg.game.seating)
    verify(record_of(played[0].game), played[0].game.ruleset)
    assert "every player here is a computer pilot" in client.get(league.get_absolute_url()).text

    report = Report.objects.get()
    assert report.get_absolute_url() in client.get(league.club.get_absolute_url()).text
    page = client.get(report.get_absolute_url()).text
    assert page.count("Drafted by the computer") == report.notes.count() >= 3
