"""Two servers and a worker on PostgreSQL and Redis, with timed games going on through each fault."""

import asyncio
import json
import re
import signal
import socket
import threading
import time
from contextlib import ExitStack
from random import Random
from types import SimpleNamespace

import psycopg
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from rules.core.record_files import read_record
from rules.core.verification import verify
from rules.registry import ruleset_named
from tests.services.pages import Page
from tests.services.programs import Redis, scratch_postgres
from tests.services.visitors import Visitor, at_once, heard
from tests.serving import SHORT_LEASES, Server, Worker, wait_until

pytestmark = pytest.mark.slow

MEGABYTE = 1_000_000


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Its own PostgreSQL and Redis, since it stops them."""
    with ExitStack() as started:
        postgres, redis = started.enter_context(scratch_postgres()), Redis()
        redis.start()
        started.callback(redis.stop)
        data = tmp_path_factory.mktemp("faults")
        settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        settings |= SHORT_LEASES
        processes = [*(Server(data, "--no-work", **settings) for _ in range(2)), Worker(data, **settings)]
        *servers, worker = at_once(*(lambda each=each: started.enter_context(each) for each in processes))
        yield SimpleNamespace(servers=servers, worker=worker, postgres=postgres, redis=redis, **settings)


def person(server):
    visitor = Visitor(server.url)
    visitor.submit("/settings", name="Pilot")
    visitor.token = re.search(r'readonly value="([^"]+)"', visitor.submit("/settings/tokens").text)[1]
    return visitor


def timed_game(visitor, enemy, bank):
    body = {
        "ruleset": "jet-duel",
        "scenario": "thud-ridge",
        "sides": ["me", enemy],
        "clock": {"bank": bank, "increment": 10},
    }
    return visitor.api("/games", body).json()["id"]


@pytest.fixture
def play(site):
    """Gives a function that waits until every game has moved on. Afterwards, checks that nothing was lost."""
    me, playing = person(site.servers[0]), threading.Event()
    playing.set()
    games = [timed_game(me, enemy, 60) for enemy in ("me", "book")]
    players = [Page(me, site.servers, game, playing) for game in games]
    watchers = [Page(Visitor(me.origin), site.servers[::-1], game) for game in games]

    def moves_on():
        before = [len(page.acknowledged) for page in players]
        wait_until(
            lambda: all(
                page.is_over or len(page.acknowledged) > n + 1
                for page, n in zip(players, before, strict=True)
            ),
            90,
        )

    moves_on()
    yield moves_on
    try:
        moves_on()
        playing.clear()
        for game, player, watcher in zip(games, players, watchers, strict=True):
            wait_until(
                lambda game=game, pages=(player, watcher): (
                    {page.seq for page in pages} == {me.api(f"/games/{game}").json()["seq"]}
                ),
                60,
            )
            acknowledged = dict(player.acknowledged)
            me.submit(f"/games/{game}/play", whole="resign")
            record = read_record(me.api(f"/games/{game}/record").text.encode(), ruleset_named)
            verify(record, ruleset_named("jet-duel"))
            assert record.ending.reason in ("resign", "rules")
            assert acknowledged.items() <= {row.seq: row.action for row in record.rows}.items()
        assert all(server.memory < 400 * MEGABYTE for server in site.servers)
    finally:
        for page in players + watchers:
            page.closed.set()


def test_a_server_is_killed(site, play):
    site.servers[0].kill()
    play()
    site.servers[0].start()


def test_a_worker_is_killed_in_the_middle_of_a_job(site, play):
    me = person(site.servers[0])
    with psycopg.connect(site.DATABASE_URL, autocommit=True) as database:
        game = me.create("veteran", "veteran")["id"]
        leased = "SELECT 1 FROM due_job WHERE key = %s AND attempts > 0"
        wait_until(lambda: database.execute(leased, [game]).fetchone())
        site.worker.kill()
    reached = me.api(f"/games/{game}").json()["seq"]
    site.worker.start()
    wait_until(lambda: me.api(f"/games/{game}").json()["seq"] > reached, 90)
    # Or else it would fly on through the other tests.
    with psycopg.connect(site.DATABASE_URL, autocommit=True) as database:
        database.execute("DELETE FROM due_job WHERE key = %s", [game])


def test_redis_restarts(site, play):
    site.redis.stop()
    play()
    assert Visitor(site.servers[0].url).request("/health").json()["redis"] == "down"
    site.redis.start()


def test_postgresql_restarts_and_an_outage_longer_than_a_clock_forfeits_nobody(site, play):
    me = person(site.servers[0])
    game = timed_game(me, "me", 15)
    site.postgres.stop()
    stopped = time.monotonic()
    assert Visitor(site.servers[0].url).request("/health").status == 503
    time.sleep(max(0, stopped + 16 - time.monotonic()))
    site.postgres.start()
    wait_until(lambda: me.api(f"/games/{game}").status == 200, 60)
    assert me.api(f"/games/{game}").json()["status"] == "playing"
    wait_until(lambda: (me.api(f"/games/{game}").json().get("result") or {}).get("reason") == "time", 60)


def test_a_reader_that_stalls_is_dropped(site, play):
    server, me = site.servers[0], person(site.servers[0])
    game, before = me.create("book", "book")["id"], server.memory
    wait_until(lambda: me.api(f"/games/{game}").json()["result"], 90)
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.connect(("127.0.0.1", server.port))
        handshake = (
            f"GET /ws/games/{game} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nOrigin: {server.url}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        stalled.sendall(handshake.encode())
        assert b" 101 " in stalled.recv(100)
        # The kernel takes megabytes, so the reader asks for the whole game again and again.
        ask = b'{"type":"sync","seq":0,"version":0}'
        for _ in range(600):
            if "it stopped reading" in server.output:
                break
            stalled.sendall(bytes([0x81, 0x80 + len(ask), 0, 0, 0, 0]) + ask)
            me.api(f"/games/{game}/record")
    assert "it stopped reading" in server.output
    assert server.memory - before < 100 * MEGABYTE


def test_500_pages_reconnect_at_once(site, play):
    me = person(site.servers[0])
    game, random = me.play(me.create("me", "me")).json(), Random(0)

    async def catch_up(server):
        async with connect(
            f"ws://127.0.0.1:{server.port}/ws/games/{game['id']}",
            origin=server.url,
            open_timeout=60,
            ping_interval=None,
            proxy=None,
        ) as page:
            await page.send('{"type":"sync","seq":0,"version":0}')
            async for message in page:
                if frame := json.loads(message).get("frame"):
                    return frame["seq"]
        return None

    async def with_retries(server):
        """Spread the attempts out, since on a busy machine a herd that retries in step keeps timing out."""
        for attempt in range(10):
            try:
                return await catch_up(server)
            except (OSError, WebSocketException):
                await asyncio.sleep(random.uniform(1, 2 + 5 * attempt))
        return None

    async def stampede():
        return await asyncio.gather(*(with_retries(server) for server in site.servers * 250))

    assert asyncio.run(stampede()) == [game["seq"]] * 500


def test_a_flood_on_a_socket_is_cut_off(site, play):
    me = person(site.servers[0])

    def flood(page):
        for _ in range(5000):
            page.send('{"type":"sync","seq":0,"version":9}')
        heard(page, "nothing")

    with me.socket(f"/ws/games/{me.start('both')}") as page, pytest.raises(ConnectionClosed):
        flood(page)
    assert "sent faster than it was answered" in site.servers[0].output


def test_a_server_and_a_worker_stop_gracefully(site, play):
    for process in (site.servers[0], site.worker):
        earlier = len(process.output)
        process.process.send_signal(signal.SIGTERM)
        assert process.process.wait(40) == 0
        assert "Stopped." in process.output[earlier:]
        assert "Traceback" not in process.output[earlier:]
        process.start()
