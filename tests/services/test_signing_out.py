"""A socket ends with the sign-in behind it, on whichever server it is."""

import json
import secrets

import pytest
from websockets.exceptions import ConnectionClosed

from tests.services.visitors import PATIENCE, Visitor, heard


def test_signing_out_closes_that_browsers_tables_and_no_others(servers):
    here, there = (server.url for server in servers)
    name, password = f"Pilot {secrets.token_hex(3)}", "six o'clock high"
    laptop, phone = Visitor(here), Visitor(here)
    assert laptop.submit("/accounts/signup/", username=name, password1=password).status == 302
    assert phone.submit("/accounts/login/", login=name, password=password).status == 302
    game = laptop.start("friend")
    with (
        laptop.at(there).socket(f"/ws/games/{game}") as left,
        phone.at(there).socket(f"/ws/games/{game}") as kept,
    ):
        heard(left, "watchers")
        heard(kept, "watchers")
        laptop.submit("/accounts/logout/", nothing="")
        assert phone.submit(f"/games/{game}/chat", room="players", text="pincer at dawn").status == 200
        assert "pincer at dawn" in json.dumps(heard(kept, "chat"))
        assert heard(left, "chat", "gone") == {"type": "gone"}
        with pytest.raises(ConnectionClosed):
            left.recv(PATIENCE)
