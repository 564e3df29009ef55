import pytest

from games.play.actions.rulings import rule_on
from games.play.lobby.new_games import Guest
from games.play.store.records import record_of
from rules.core.record_files import read_record, write_record
from rules.core.records import Ending
from rules.core.verification import verify
from rules.registry import ruleset_named
from tests.games.play.sitting import move, start_mirror, stored


def check_opens_and_verifies(client, game):
    verify(read_record(write_record(record_of(game)), ruleset_named), game.ruleset)
    for page in ("", "/debrief", "/debrief.svg", "/panel", f"/frames/{game.seq}"):
        assert client.get(f"/games/{game.id}{page}").status_code == 200


@pytest.mark.parametrize(("winner", "words"), [(0, "Blue wins by a ruling"), (None, "Drawn by a ruling")])
def test_a_ruling_appends_a_row_and_keeps_the_scores(duel, client, winner, words):
    seq = move(duel).seq
    game = rule_on(duel.id, winner)
    assert (game.status, game.seq, game.ending) == ("finished", seq + 1, Ending(winner, (0, 0), "ruling"))
    assert words in client.get(game.get_absolute_url()).text
    check_opens_and_verifies(client, game)


def test_a_ruling_on_an_open_game_withdraws_its_invitations(player, client):
    game = rule_on(start_mirror(player, player, Guest("friend", public=True)).id, 0)
    assert (game.status, game.invitations.count()) == ("finished", 0)
    check_opens_and_verifies(client, game)


def test_a_ruling_leaves_a_finished_game_alone(duel):
    before = stored(move(duel, "resign"))
    assert rule_on(duel.id, None).ending.reason == "resign"
    assert stored(duel) == before
