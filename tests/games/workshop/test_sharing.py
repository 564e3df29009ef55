"""One visitor cannot take the workshop from others, and what is made from a private scenario is private."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.boards.jet_duel.workshop.kinds import JETS
from games.leagues.models import Club
from games.play.models import Game
from games.players.models import Player
from games.workshop.balance import runs
from games.workshop.models import Run
from tests.games.workshop.filling import Page, own_copy


def test_a_crowd_of_guests_at_one_address_neither_bars_nor_delays_another_persons_run(player, client_of):
    def fly(person, address):
        page = f"{own_copy(person, 'jet-duel', 'korea-1950').get_absolute_url()}/balance"
        return client_of(person).post(page, {"pilot": "book", "games": 2}, REMOTE_ADDR=address).status_code

    crowd = [Player.objects.create(name=f"Guest {number}") for number in range(21)]
    assert [fly(guest, "203.0.113.7") for guest in crowd] == [302] * 20 + [409]
    assert fly(player, "203.0.113.8") == 302
    runs.RUNS.run_due()
    runs.RUNS.run_due()
    assert sorted(run.owner == player for run in Run.objects.filter(played=2)) == [False, True]


def test_the_workshops_pages_cost_the_same_queries_however_much_it_holds(player, client_of):
    client, page = client_of(player), own_copy(player, "jet-duel", "mirror").get_absolute_url()

    def queries():
        with CaptureQueriesContext(connection) as made:
            for address in ("/workshop", page, f"{page}/forces", "/workshop/copy/jet?of=f-4e"):
                assert client.get(address).status_code == 200
        return len(made)

    def add(numbers):
        for number in numbers:
            own = own_copy(player, "jet-duel", "mirror")
            own.club = Club.objects.create(name=f"Club {number}")
            own.club.members.create(player=player, name=player.name)
            own.save()
            player.designs.create(kind="jet", name=f"Jet {number}", data=JETS.original("f-4e"))

    add([0])
    queries()
    few = queries()
    add(range(1, 9))
    assert queries() == few


@pytest.mark.parametrize(("shared", "audience"), [(False, "private"), (True, "unlisted")])
def test_a_game_starts_no_more_public_than_its_scenario(shared, audience, player, client_of):
    client, own = client_of(player), own_copy(player, "jet-duel", "mirror")
    own.shared = shared
    own.save()
    assert Page(client.get(f"{own.get_absolute_url()}/play").text).values["audience"] == audience
    client.post(f"{own.get_absolute_url()}/play", {"lineup": "both"})
    game = Game.objects.get()
    assert (game.private, game.listed and not game.private) == (not shared, False)


def test_a_copy_of_a_shared_scenario_is_private(player, opponent, client_of):
    own = own_copy(player, "jet-duel", "mirror")
    own.shared, own.club = True, Club.objects.create(name="Aces")
    own.save()
    client_of(opponent).post(f"{own.get_absolute_url()}/copy")
    assert list(opponent.scenarios.values_list("shared", "club")) == [(False, None)]
