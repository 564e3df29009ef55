"""Two `serve` processes on PostgreSQL and Redis are one site."""

import json
import time
from contextlib import suppress

import pytest
from redis import Redis

from rules.core.record_files import read_record
from rules.core.verification import verify
from rules.registry import ruleset_named
from tests.services.visitors import Visitor, heard
from tests.serving import Server, wait_until


def test_a_game_and_its_moves_on_one_are_pushed_to_sockets_on_the_other(pair):
    me, watcher = Visitor(pair[0].url).with_token(), Visitor(pair[1].url)
    with watcher.socket("/ws/lobby") as lobby:
        game = me.create("me", "me")
        assert heard(lobby, "changed")
    with watcher.socket(f"/ws/games/{game['id']}") as table:
        me.play(game)
        assert heard(table, "update")["frame"]["seq"] == 1


@pytest.mark.slow
def test_computers_moved_by_both_play_one_sound_game(pair):
    me = Visitor(pair[0].url).with_token()
    path = f"/games/{me.create('book', 'book')['id']}"
    wait_until(lambda: me.api(path).json()["result"], 180)
    record = read_record(me.at(pair[1].url).api(f"{path}/record").text.encode(), ruleset_named)
    assert record.secret
    verify(record, ruleset_named("jet-duel"))


def test_moves_are_kept_while_redis_is_down_and_pushes_resume_after(pair, redis):
    me = Visitor(pair[0].url).with_token()
    game = me.create("me", "me")
    with Visitor(pair[1].url).socket(f"/ws/games/{game['id']}") as table:
        redis.stop()
        try:
            assert me.play(game).json()["seq"] == 1
            table.send(json.dumps({"type": "sync", "seq": 0, "version": 0}))
            assert heard(table, "update")["frame"]["seq"] == 1
        finally:
            redis.start()

        def a_new_move_is_pushed():
            me.play(me.api(f"/games/{game['id']}").json())
            with suppress(TimeoutError):
                return json.loads(table.recv(1)).get("frame", {"seq": 0})["seq"] > 1

        wait_until(a_new_move_is_pushed)
    for server in pair:
        # The channel layer logs the outage, and nothing else may have gone wrong.
        assert server.output.count(" ERROR ") == server.output.count(" ERROR channels_redis."), server.output
        server.log.write_text("")


@pytest.mark.slow
def test_updates_that_wait_seconds_for_redis_still_reach_the_other_server(pair, redis):
    me = Visitor(pair[0].url).with_token()
    game = me.create("me", "me")
    with (
        Visitor(pair[1].url).socket(f"/ws/games/{game['id']}") as table,
        Redis.from_url(redis.url) as stalled,
    ):
        heard(table, "watchers")
        # The first update waits inside Redis, and the second waits in the server behind it.
        # The pause must be over 2 s, and under the 5 s after which redis-py gives up on an answer.
        stalled.client_pause(3000, all=False)
        me.play(me.play(game).json())
        assert [heard(table, "update")["after"] for _ in range(2)] == [0, 1]


def test_chat_and_the_count_of_watchers_span_both(pair):
    player = Visitor(pair[0].url)
    game = player.start("both")
    near, far = (Visitor(server.url) for server in pair)
    with near.socket(f"/ws/games/{game}") as here, far.socket(f"/ws/games/{game}") as there:
        for page in (here, there):
            wait_until(lambda page=page: heard(page, "watchers")["count"] == 2)
        near.submit(f"/games/{game}/chat", room="spectators", text="Break left")
        assert "Break left" in heard(there, "chat")["html"]


@pytest.mark.slow
def test_both_count_one_rate_limit(tmp_path, redis):
    servers = [Server(tmp_path, REDIS_URL=redis.url, JETDUEL_RATE_LIMITS="on") for _ in range(2)]
    with servers[0], servers[1]:
        # Limits start afresh each minute, so the tries must not straddle one.
        wait_until(lambda: time.time() % 60 < 45)
        statuses = [Visitor(server.url).upload(b"x").status for server in servers * 4]
    assert statuses == [422] * 6 + [429] * 2
