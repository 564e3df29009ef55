"""Real servers, on SQLite and on PostgreSQL."""

import http.client
import json
import threading
from collections import Counter
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import pytest

from tests.games.play.sitting import RULES
from tests.services.visitors import Visitor, at_once, heard, send_action
from tests.serving import wait_until


def rows(visitor, game_id):
    return visitor.api(f"/games/{game_id}/record").json()["rows"]


def test_the_same_action_sent_twice_at_once_gives_one_action_and_one_roll(servers):
    me = Visitor(servers[0].url).with_token()
    game = me.create("me", "me")
    for seq in range(1, 7):
        answers = at_once(*(partial(me.at(server.url).play, game) for server in servers * 2))
        assert Counter(answer.status for answer in answers) == {200: 1, 409: 3}
        game = next(answer.json() for answer in answers if answer.status == 200)
        assert game["seq"] == seq
    assert len(rows(me, game["id"])) == 7


def test_the_loser_of_two_moves_sent_together_gets_a_refusal_and_the_board(servers):
    me = Visitor(servers[0].url)
    game_id = me.start("both")
    path, state = f"/ws/games/{game_id}", me.api(f"/games/{game_id}").json()["state"]
    options = RULES.options(RULES.load_state(state, RULES.scenarios()["mirror"]))
    with me.socket(path) as one, me.at(servers[1].url).socket(path) as other:
        for tab, option in zip((one, other), options[:2], strict=True):
            tab.send(json.dumps({"type": "act", "seq": 0, "action": RULES.format_action(option)}))
        told = [
            {heard(tab, "accepted", "refusal", "update")["type"] for _ in range(2)} for tab in (one, other)
        ]
    assert sorted(map(sorted, told)) == [["accepted", "update"], ["refusal", "update"]]


def test_one_of_several_who_take_a_seat_at_once_gets_it(servers):
    host = Visitor(servers[0].url)
    game_id = host.start("friend")
    link = urlsplit(host.invitation(game_id)).path
    friends = [Visitor(server.url) for server in servers * 2]
    answers = at_once(*(partial(each.submit, link, name=f"Friend {n}") for n, each in enumerate(friends)))
    statuses = [answer.status for answer in answers]
    assert sorted(statuses) == [302, 409, 409, 409]
    names = set(host.api(f"/games/{game_id}/record").json()["players"].values())
    assert {name for name in names if name.startswith("Friend")} == {f"Friend {statuses.index(302)}"}


def test_a_claim_racing_a_cancellation_has_one_outcome(servers):
    host, friend = (Visitor(server.url) for server in servers)
    friend.submit("/settings", name="Friend")
    for _ in range(3):
        game_id = host.start("friend")
        link = urlsplit(host.invitation(game_id)).path
        answers = at_once(
            partial(friend.submit, link, name="Friend"), partial(host.submit, f"/games/{game_id}/cancel")
        )
        outcome = [answer.status for answer in (*answers, host.api(f"/games/{game_id}"))]
        assert outcome in ([302, 409, 200], [403, 302, 404], [404, 302, 404])


def test_two_who_ask_for_a_rematch_at_once_meet_in_one_game(servers):
    host, friend = (Visitor(server.url) for server in servers)
    game_id = host.start("friend")
    friend.submit(urlsplit(host.invitation(game_id)).path, name="Friend")
    host.submit(f"/games/{game_id}/play", word="resign")
    answers = at_once(*(partial(each.submit, f"/games/{game_id}/rematch") for each in (host, friend)))
    [path] = {answer.headers["Location"] for answer in answers}
    assert host.api(path).json()["status"] == "playing"


@pytest.mark.slow
def test_every_acknowledged_action_survives_kill_9(servers):
    server = servers[0]
    me, guest = Visitor(server.url).with_token(), Visitor(server.url)
    seen, guests_game, computers = [me.create("me", "me")], guest.start("both"), me.create("book", "book")

    def play_until_cut_off():
        with suppress(OSError, http.client.HTTPException):
            while seen[-1]["options"]:
                seen.append(me.play(seen[-1]).json())

    playing = threading.Thread(target=play_until_cut_off)
    playing.start()
    wait_until(lambda: len(seen) > 4)
    server.kill()
    playing.join()
    server.start()

    kept = rows(me, seen[0]["id"])
    assert [row["state"] for row in kept[: len(seen)]] == [game["state"] for game in seen]
    assert len(kept) - len(seen) in (0, 1)
    with guest.socket(f"/ws/games/{guests_game}") as socket:
        assert send_action(socket, 0, "resign")["type"] == "accepted"
    reached = me.api(f"/games/{computers['id']}").json()
    wait_until(
        lambda: reached["result"] or me.api(f"/games/{computers['id']}").json()["seq"] > reached["seq"]
    )
