"""While its database cannot be used the site says so, and it is back as soon as the database is."""

import resource
import sqlite3
import time
from contextlib import closing

import psycopg
import pytest
from django.db import OperationalError, connection

from jetduel_site.database import outage_behind
from tests.services.programs import scratch_postgres
from tests.services.visitors import Visitor, at_once
from tests.serving import IMPATIENT, Server, wait_until


class Regulars:
    """A program with a move to make, and a guest with a session."""

    def __init__(self, server):
        self.monitor, self.guest = Visitor(server.url), Visitor(server.url)
        self.guest.start("both")
        self.script = Visitor(server.url).with_token()
        self.game = self.script.create("me", "me")

    def find_the_site_unavailable(self):
        health, move, page = answers = at_once(
            lambda: self.monitor.request("/health"),
            lambda: self.script.play(self.game),
            lambda: self.guest.submit("/new/jet-duel/mirror", lineup="both"),
        )
        assert [(each.status, each.headers["Retry-After"]) for each in answers] == [(503, "5")] * 3
        assert health.json() == {"database": "down"}
        assert "database" in move.json()["detail"]
        assert "cannot do that just now" in page.text

    def carry_on(self):
        assert self.monitor.request("/health").json()["database"] == "up"
        assert self.script.play(self.game).json()["seq"] == self.game["seq"] + 1


@pytest.fixture
def on_sqlite(tmp_path):
    with Server(tmp_path, **IMPATIENT) as server:
        yield server


def test_a_locked_sqlite_gives_503(on_sqlite):
    regulars = Regulars(on_sqlite)
    with closing(sqlite3.connect(on_sqlite.data / "jetduel.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        regulars.find_the_site_unavailable()
        assert regulars.script.api(f"/games/{regulars.game['id']}").status == 200
    regulars.carry_on()


def test_a_full_disk_gives_503(on_sqlite):
    """A limit on the size of the server's files stands in for the disk."""
    regulars, log = Regulars(on_sqlite), on_sqlite.data / "jetduel.sqlite3-wal"
    usual = resource.prlimit(on_sqlite.process.pid, resource.RLIMIT_FSIZE)
    # This leaves room to write one page of the database, which is too little for a move.
    resource.prlimit(on_sqlite.process.pid, resource.RLIMIT_FSIZE, (log.stat().st_size + 5000, usual[1]))
    regulars.find_the_site_unavailable()
    resource.prlimit(on_sqlite.process.pid, resource.RLIMIT_FSIZE, usual)
    regulars.carry_on()


@pytest.mark.slow
def test_a_read_only_postgresql_gives_503(tmp_path, new_postgres):
    url = new_postgres(migrated=True)

    def set_read_only(value):
        with psycopg.connect(url, autocommit=True, options="-c default_transaction_read_only=off") as admin:
            name = admin.info.dbname
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {value}")
            admin.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = %s AND pid != pg_backend_pid()",
                [name],
            )

    with Server(tmp_path, DATABASE_URL=url) as server:
        regulars = Regulars(server)
        set_read_only("on")
        regulars.find_the_site_unavailable()
        set_read_only("off")
        regulars.carry_on()


@pytest.mark.slow
def test_the_site_does_not_wait_longer_and_longer_for_postgresql(tmp_path):
    with scratch_postgres() as postgres, Server(tmp_path, DATABASE_URL=postgres.new_database()) as server:
        regulars = Regulars(server)
        postgres.stop()
        stopped = time.monotonic()
        regulars.find_the_site_unavailable()
        # A pool that doubled its wait would try after 15 s and 31 s, and not in between.
        time.sleep(max(0, stopped + 19 - time.monotonic()))
        before = server.output.count("error connecting")
        time.sleep(5)
        assert server.output.count("error connecting") > before
        postgres.start()
        wait_until(lambda: regulars.monitor.request("/health").status == 200)
        regulars.carry_on()


@pytest.mark.django_db
def test_a_faulty_query_is_no_outage():
    with pytest.raises(Exception, match="no_such_table") as raised:
        connection.cursor().execute("SELECT * FROM no_such_table")
    assert outage_behind(raised.value) is None


@pytest.mark.django_db
def test_a_session_that_cannot_be_saved_in_an_outage_is_not_blamed_on_the_visitor(client_of, player):
    def refuse_sessions(execute, sql, *more):
        if sql.startswith('UPDATE "django_session"'):
            raise OperationalError("the connection is lost")
        return execute(sql, *more)

    client = client_of(player)
    with connection.execute_wrapper(refuse_sessions):
        assert client.post("/new/jet-duel/mirror", {"lineup": "both"}).status_code == 503


@pytest.mark.sqlite
@pytest.mark.django_db
def test_sqlite_flushes_the_drives_own_cache_on_macos():
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)
