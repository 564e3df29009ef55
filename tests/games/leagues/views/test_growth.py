"""A league's pages take no more queries as it grows, and read no more of it than they show."""

from datetime import timedelta

from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from games.leagues.clubs import administration
from games.leagues.fixtures import appointments
from games.leagues.models import Club, Match
from games.leagues.seasons.ledger import Ledger
from games.play.clocks.time_controls import Correspondence, Live
from games.players.models import Player
from tests.games.leagues.organising import agree, enrol, fixture_of, new_season, play_round, wait


def queries(visitor, path):
    assert visitor.get(path).status_code == 200
    with CaptureQueriesContext(connection) as made:
        visitor.get(path)
    return len(made)


def test_a_seasons_pages_take_as_many_queries_for_twelve_players_as_for_four(time, player, client_of, smtp):
    counts = []
    for size in (4, 12):
        owner = administration.found(Club(name=f"Club of {size}"), player)
        for number in range(size):
            enrol(owner.club, f"Pilot{size}x{number}", account=True)
        season = new_season(owner, 0, clock=Correspondence(7))
        play_round(season, owner)
        wait(time, 4)
        fixture, path = Ledger(season).open_fixtures[0], season.get_absolute_url()
        pages = [each.get_absolute_url() for each in (season, fixture, fixture.round, fixture.round.stage)]
        pages += [f"{path}/{page}" for page in ("desk", "rules", "aces", "results.csv", "standings.csv")]
        counts.append([queries(client_of(player), page) for page in (*pages, f"/api{path}")])
    assert counts[0] == counts[1]


def test_a_players_fixtures_take_as_many_queries_in_four_seasons_as_in_one(owner, time, client_of):
    ann, counts = enrol(owner.club, "Ann"), []
    enrol(owner.club, "Bob")
    for _ in range(4):
        fixture = fixture_of(new_season(owner, 0, clock=Live(600, 15)), "Ann")
        appointments.propose(fixture, fixture.second, time.now + timedelta(days=1))
        counts.append([queries(client_of(ann.player), page) for page in ("/clubs", "/mine")])
    assert counts[0] == counts[-1]


def test_my_games_lists_the_fixtures_that_have_no_game_yet_or_have_a_time(owner, time, client_of):
    live = fixture_of(new_season(owner, 2, clock=Live(600, 15)), "Ann")
    visitor = client_of(live.first.member.player)
    assert live.get_absolute_url() in visitor.get("/mine").text
    assert "no games yet" not in visitor.get("/mine").text
    postal = fixture_of(new_season(owner, 0, clock=Correspondence(1)), "Ann")
    assert postal.get_absolute_url() not in visitor.get("/mine").text
    agree(postal, 2)
    assert postal.get_absolute_url() in visitor.get("/mine").text


def test_the_pages_that_refresh_themselves_read_only_their_own_division(owner, client_of):
    season = new_season(owner, 8, ["Upper", "Lower"], at_once=3, member={"claimed": False})
    fixture, read = fixture_of(season, "Ann"), []
    visitor = client_of(Player.objects.create(name="Watcher"))

    def note(instance, **signal):
        read.append(instance.pk)

    post_init.connect(note, Match)
    for page in (fixture, fixture.round):
        visitor.get(page.get_absolute_url())
    post_init.disconnect(note, Match)
    assert len(set(read)) == 6
