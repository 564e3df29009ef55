"""Bad input gets a refusal and never an error page, on SQLite and on PostgreSQL."""

import json

import pytest

from tests.services.visitors import Visitor, heard, send_action

TEXTS = ["\0", "a\0b", "\ud800", "x" * 5000, "9" * 5000, "²", "fly " + "9" * 5000, "guns \ud800", "guns ²"]
NUMBERS = ["-1", "1.5", "true", '"0"', "null", "NaN", "1e999", str(2**63), "9" * 5000]
BODIES = [b"", b"{", b"[]", b"null", b"\xff\xfe\x00", b"[" * 10_000]


@pytest.fixture
def me(servers):
    return Visitor(servers[0].url)


def test_the_api_refuses_it_in_json(me):
    game = me.with_token().create("me", "me")
    actions, new = f"/games/{game['id']}/actions", {"ruleset": "jet-duel", "scenario": "mirror"}
    join, action = f"/games/{me.create('me', 'open')['id']}/join", game["options"][0].encode()
    cases = [(path, body) for path in (actions, "/games", "/guests") for body in BODIES]
    cases += [(actions, b'{"seq": %s, "action": "%s"}' % (seq.encode(), action)) for seq in NUMBERS]
    cases += [("/guests", {"name": name}) for name in ("\0", "\ud800", "x" * 5000)]
    cases += [("/games/%00", None), ("/games/%ED%A0%80/record", None), (f"/games/{'x' * 5000}", None)]
    for text in TEXTS:
        cases += [(actions, {"seq": 0, "action": text}), (join, {"invite": text})]
        cases += [("/games", new | {"sides": ["me", text]})]
        cases += [("/games", new | {"sides": ["me", "me"], field: text}) for field in new]
    for path, body in cases:
        answer = me.api(path, body)
        assert answer.status in (403, 404, 409, 422), (path, body)
        assert 0 < len(answer.json()["detail"]) < 500, (path, body)
    assert me.api(f"/games/{game['id']}").json() == {k: v for k, v in game.items() if k != "invite"}


def test_a_socket_refuses_it_and_stays_open(me):
    messages = BODIES + [json.dumps({"type": "act", "seq": 0, "action": text}) for text in TEXTS]
    messages += [json.dumps({"type": text}) for text in TEXTS]
    messages += [f'{{"type": "sync", "version": 0, "seq": {seq}}}' for seq in NUMBERS]
    with me.socket(f"/ws/games/{me.start('both')}") as socket:
        for message in messages:
            socket.send(message)
            assert heard(socket, "refusal")["detail"]
        assert send_action(socket, 0, "resign")["type"] == "accepted"


def test_pages_refuse_it(me):
    game = f"/games/{me.start('both')}"
    for text in ("%00", "%ED%A0%80", "9" * 30, "9" * 5000, "%C2%B2"):
        for path in ("/games/", "/new/", f"{game}/frames/", f"{game}/fork/", f"{game}/seat/"):
            assert Visitor(me.origin).request(path + text).status in (404, 409), path + text
        for path in (f"{game}?at=", f"{game}/overlays/0?piece="):
            assert me.request(path + text).status == 200, path + text
        for path, fields in [
            (f"{game}/play", "word=resign&seq="),
            (f"{game}/play", "seq=0&word="),
            ("/new/jet-duel/mirror", "lineup="),
            ("/new/jet-duel/mirror", "lineup=both&side="),
        ]:
            assert me.submit(path, fields + text).status in (409, 422), (path, fields + text)


def test_a_garbled_cookie_is_a_new_visitor(me):
    assert me.request("/", Cookie=r'sessionid="abcdefgh\000ijkl"').status == 200


def test_oversize_bodies_are_refused_with_the_limit(me):
    answer = me.api("/guests", b" " * 3_000_000)
    assert (answer.status, "at most" in answer.json()["detail"]) == (422, True)
    answer = me.api("/guests", b" " * 9_100_000)
    assert (answer.status, "8 MB" in answer.json()["detail"]) == (413, True)
    answer = me.upload(b" " * 9_100_000)
    assert (answer.status, "8 MB" in answer.text) == (413, True)


def test_odd_text_in_a_record_is_stored_or_refused(me):
    record = me.api(f"/games/{me.start('both')}/record").json()
    assert me.upload(json.dumps(record).encode()).status == 302
    for text, fits in (("a\0b", False), ("\ud800", False), ("x" * 301, False), ("x" * 300, True)):
        for change in ({"secret": text}, {"players": dict.fromkeys(record["players"], text)}):
            assert me.upload(json.dumps(record | change).encode()).status == (302 if fits else 422)
        titled = record | {"scenario": record["scenario"] | {"title": text}}
        assert me.upload(json.dumps(titled).encode()).status == 422
