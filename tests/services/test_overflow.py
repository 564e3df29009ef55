"""A busy server draws previews in other processes."""

import os
import re
import signal
from pathlib import Path

import pytest

from tests.services.visitors import Visitor, at_once
from tests.serving import Server, wait_until

pytestmark = pytest.mark.slow

STARTED = "processes now draw previews"


def helpers_of(server):
    tasks = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    children = [int(pid) for task in tasks for pid in task.read_text().split()]
    return [pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def test_they_answer_as_the_server_does_and_it_outlives_them(tmp_path, on_chosen_database):
    with Server(tmp_path, **on_chosen_database()) as server:
        player = Visitor(server.url)
        game = f"/games/{player.start('both')}"

        def panels():
            answers = [each.request(f"{game}/panel").json()["html"] for each in (player, Visitor(server.url))]
            return [re.sub(r'(token|once)" value="[\w-]+"', "", html) for html in answers]

        own, outsiders = quiet = panels()
        assert "Your move" in own
        assert "Your move" not in outsiders

        def crowd():
            at_once(*[lambda: Visitor(server.url).request("/mine/turns")] * 20)
            return STARTED in server.output

        wait_until(crowd, 120)
        assert panels() == quiet
        os.kill(helpers_of(server)[0], signal.SIGKILL)
        wait_until(lambda: panels() == quiet and "has died" in server.output)
        assert "Traceback" not in server.output
