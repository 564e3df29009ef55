"""Real servers, on SQLite and on PostgreSQL."""

import http.client
import json
import re
import threading
from collections import Counter
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import pytest

from tests.games.play.sitting import RULES
from tests.services.visitors import Visitor, at_once, heard, send_action
from tests.serving import wait_until

FAR_APART = "korea-1950"
"""A scenario without missiles, whose jets fly for some turns before contact."""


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


def friends_in_a_game(servers):
    """Return a game's ID, and its two players with the one who is to move first."""
    host, friend = (Visitor(server.url) for server in servers)
    game_id = (
        host.submit(f"/new/jet-duel/{FAR_APART}", lineup="friend").headers["Location"].rpartition("/")[2]
    )
    friend.submit(urlsplit(host.invitation(game_id)).path, name="Friend")
    people = [host, friend]
    return game_id, people if host.request(f"/games/{game_id}/panel").json()["deciding"] else people[::-1]


def has_no_queue_due(person, game_id):
    return "data-queue-playing" not in person.request(f"/games/{game_id}/panel").json()["html"]


def first_turn_of(played):
    for row in played:
        yield row
        if any(event["event"] == "TurnBegan" for event in row.get("events", ())):
            return


def test_a_queued_move_and_a_move_by_hand_at_once_give_one_action(servers):
    for _ in range(4):
        game_id, (mover, _) = friends_in_a_game(servers)
        state = RULES.load_state(mover.api(f"/games/{game_id}").json()["state"], RULES.scenarios()[FAR_APART])
        dive = next(
            text for text in map(RULES.format_action, RULES.options(state)) if text.startswith("dive")
        )
        queueing, by_hand = at_once(
            partial(mover.submit, f"/games/{game_id}/queue", do="fly-on"),
            partial(mover.at(servers[0].url).submit, f"/games/{game_id}/play", seq=0, whole=dive),
        )
        assert (queueing.status, by_hand.status) in [(200, 302), (200, 409)]
        wait_until(partial(has_no_queue_due, mover, game_id))
        # If both enemies lose awareness, the queue rightly goes on into the next turn.
        first, *later = first_turn_of(rows(mover, game_id)[1:])
        assert first["action"].startswith("dive" if by_hand.status == 302 else "level")
        assert [row["action"] for row in later if row["seat"] == first["seat"]] in ([], ["coast"])


@pytest.mark.slow
def test_queues_that_are_cut_off_by_kill_9_play_each_move_once(servers):
    """Two sides that fly on meet after some turns. Each action is a row, and a move in its queue's count."""
    game_id, people = friends_in_a_game([servers[0]] * 2)
    for person in reversed(people):
        person.submit(f"/games/{game_id}/queue", do="fly-on")
    servers[0].kill()
    servers[0].start()

    def panels():
        return [person.request(f"/games/{game_id}/panel").json() for person in people]

    wait_until(lambda: any(panel["deciding"] for panel in panels()), 90)
    record = people[0].api(f"/games/{game_id}/record").json()
    counted = sum(map(int, re.findall(r"queue (?:has )?played (\d+) move", str(panels()))))
    assert counted == len(record["rows"]) - 1 > 2
    assert {row["action"].split()[0] for row in record["rows"][1:]} == {"level", "coast"}
