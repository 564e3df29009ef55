from contextlib import ExitStack

import pytest

from tests.services.visitors import at_once
from tests.serving import Server


@pytest.fixture(scope="package")
def laptop(tmp_path_factory, on_chosen_database):
    """One process, with no Redis."""
    with Server(tmp_path_factory.mktemp("laptop"), **on_chosen_database()) as server:
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.fixture(scope="package")
def pair(tmp_path_factory, new_postgres, redis):
    """Two processes, started together on one new data folder, one empty PostgreSQL database and Redis."""
    data, database = tmp_path_factory.mktemp("pair"), new_postgres()
    servers = [Server(data, DATABASE_URL=database, REDIS_URL=redis.url) for _ in range(2)]
    with ExitStack() as started:
        yield at_once(*(lambda server=server: started.enter_context(server) for server in servers))
        for server in servers:
            assert "Traceback" not in server.output, server.output


@pytest.fixture(params=["sqlite", "postgresql"])
def servers(request):
    """Two ways into one site, on each database."""
    if request.param == "sqlite":
        return [request.getfixturevalue("laptop")] * 2
    return request.getfixturevalue("pair")
