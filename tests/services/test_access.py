"""Every page, route and socket, tried by six kinds of visitor on a real server."""

import json
import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.urls import get_resolver

from tests.services.visitors import Visitor, heard, send_action

SEATED = {"player", "team-mate", "opponent"}
EVERYONE = SEATED | {"spectator", "outsider", "signed out"}
TEAM_TALK, PLAYER_TALK, CROWD_TALK = "pincer at dawn", "good hunting", "blue is doomed"

ROOMS = {
    TEAM_TALK: {"player", "team-mate"},
    PLAYER_TALK: SEATED,
    CROWD_TALK: EVERYONE - SEATED,
}
"""Who may read what, while a public game goes on."""

CHANGES = [
    # Route, its fields, and who is let past the check of who they are.
    ("play", {"seq": 999, "whole": "undo"}, SEATED),
    ("request", {"request": "accept-draw 0"}, SEATED),
    ("rematch", {}, SEATED),
    ("cancel", {}, {"player"}),
    ("decline", {}, set()),
    ("chat", {"room": "blue", "text": ""}, {"player", "team-mate"}),
    ("chat", {"room": "players", "text": ""}, SEATED),
    ("chat", {"room": "red", "text": ""}, set()),
]


def every_route(patterns=None, prefix="/"):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern)
        if hasattr(entry, "url_patterns"):
            yield from every_route(entry.url_patterns, route)
        elif not route.startswith(("/admin/", "/accounts/")) and "^" not in route:
            yield route


ROUTES = sorted(set(every_route()))
OF_A_GAME = [route for route in ROUTES if "game_id>" in route]
OTHERS = [route for route in ROUTES if route not in OF_A_GAME]


def filled(route, game="", player=1):
    values = {"game_id": game, "seq": 0, "player_id": player, "ruleset": "jet-duel", "slug": "mirror"}
    return re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(values.get(found[1], 1)), route)


def seat_everyone(people, audience):
    seats = {
        "seat_" + key: role
        for key, role in zip(people.keys_, ("me", "friend", "friend", "friend"), strict=True)
    }
    host = people.by_role["player"]
    game = (
        host.submit("/new/jet-duel/mirror", audience=audience, **seats).headers["Location"].rpartition("/")[2]
    )
    links = dict.fromkeys(re.findall(rf'(/games/{game}/seat/\w+)"', host.request(f"/games/{game}").text))
    for role, link in zip(("team-mate", "opponent"), links, strict=True):
        assert people.by_role[role].submit(link, name=role).status == 302
    return game


@pytest.fixture(scope="module")
def people(laptop):
    by_role = {role: Visitor(laptop.url) for role in EVERYONE}
    for role in EVERYONE - {"signed out"}:
        by_role[role].submit("/settings", name=role)
        page = by_role[role].submit("/settings/tokens").text
        by_role[role].api_token = re.search(r'readonly value="([^"]+)"', page)[1]
    keys = re.findall(r'name="seat_(\w+)"', by_role["player"].request("/new/jet-duel/mirror").text)
    people = SimpleNamespace(by_role=by_role, keys_=keys)
    people.public, people.private = seat_everyone(people, "public"), seat_everyone(people, "private")
    for game in (people.public, people.private):
        for room, text in (("blue", TEAM_TALK), ("players", PLAYER_TALK)):
            assert by_role["player"].submit(f"/games/{game}/chat", room=room, text=text).status == 200
    assert (
        by_role["spectator"].submit(f"/games/{people.public}/chat", room="spectators", text=CROWD_TALK).status
        == 200
    )
    return people


def ask(visitor, path, post=False):
    """By token on the API, and by cookie elsewhere."""
    visitor = visitor.at(visitor.origin) if not path.startswith("/api/") else as_program(visitor)
    if path.startswith("/api/"):
        return visitor.api(path.removeprefix("/api"), {} if post else None)
    return visitor.submit(path, nothing="") if post else visitor.request(path)


def as_program(visitor):
    program = Visitor(visitor.origin)
    program.token = getattr(visitor, "api_token", None)
    return program


def stranger(people, role):
    """Posting makes a guest of a signed-out visitor, so each try has a fresh one."""
    return Visitor(people.by_role[role].origin) if role == "signed out" else people.by_role[role]


@pytest.mark.slow
@pytest.mark.parametrize("route", OF_A_GAME)
def test_to_anyone_without_a_seat_a_private_game_is_like_no_game(people, route):
    for role in EVERYONE - SEATED:
        for post in (False, True):
            hidden, absent = (
                ask(stranger(people, role), filled(route, game), post)
                for game in (people.private, "nosuchgame22")
            )
            assert hidden.status == absent.status in (401, 403, 404, 405, 422), (role, post)
            assert people.private not in hidden.text


@pytest.mark.parametrize("route", OF_A_GAME)
def test_a_games_pages_open_alike_for_all_who_may_see_it_and_keep_each_room_to_itself(people, route):
    statuses = set()
    for game, roles in ((people.public, EVERYONE), (people.private, SEATED)):
        for role in roles:
            answer = ask(stranger(people, role), filled(route, game))
            assert answer.status < 500
            statuses.add(answer.status)
            for talk, readers in ROOMS.items():
                expected = route.endswith("/chat") and role in readers
                assert (talk in answer.text) == expected, (role, talk)
    if route.endswith(("game_id>", "record", "panel", "clocks", "chat")):
        assert statuses == {200}


@pytest.mark.parametrize(("route", "fields", "admitted"), CHANGES)
def test_only_the_right_people_can_change_a_game(people, route, fields, admitted):
    path = f"/games/{people.public}/{route}"
    statuses = {role: stranger(people, role).submit(path, nothing="", **fields).status for role in EVERYONE}
    assert {role for role, status in statuses.items() if status != 403} == admitted
    assert set(statuses.values()) <= {403, 409, 422}


@pytest.mark.slow
@pytest.mark.parametrize("route", OTHERS)
def test_no_other_page_leaks_a_private_game_or_any_chat(people, route):
    if route == "/settings/export":
        route = "/settings"
    host = int(re.search(r"/players/(\d+)", people.by_role["player"].request("/settings").text)[1])
    for role in EVERYONE:
        answer = ask(stranger(people, role), filled(route, player=host))
        said = answer.text + answer.headers.get("Location", "")
        assert answer.status < 500
        assert role in SEATED or people.private not in said
        assert not any(talk in said for talk in ROOMS)


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_the_admin_is_closed(people, role):
    assert (
        urlsplit(stranger(people, role).request("/admin/play/game/").headers["Location"]).path
        == "/admin/login/"
    )


@pytest.mark.parametrize("role", sorted(EVERYONE))
@pytest.mark.parametrize("audience", ["public", "private"])
def test_a_socket_hears_and_does_only_what_its_visitor_may(people, role, audience):
    game, host = getattr(people, audience), people.by_role["player"]
    sees = audience == "public" or role in SEATED
    with (
        stranger(people, role).socket(f"/ws/games/{game}") as socket,
        host.socket(f"/ws/games/{game}") as witness,
    ):
        heard(socket, "watchers")
        heard(witness, "watchers")
        host.submit(f"/games/{game}/chat", room="blue", text=TEAM_TALK)
        for request in ("offer-draw 0", "decline-draw 0"):
            host.submit(f"/games/{game}/request", request=request)
            heard(witness, "update")
        socket.send(json.dumps({"type": "sync", "seq": 0, "version": 0}))
        socket.send("the end")
        kinds = []
        while "refusal" not in kinds:
            kinds.append(json.loads(socket.recv(60))["type"])
        assert ("update" in kinds, "gone" in kinds) == (sees, not sees)
        assert ("chat" in kinds) == (role in ROOMS[TEAM_TALK])
        answer = send_action(socket, 999, "undo")
        assert ("moved on" in answer.get("detail", "")) == (role in SEATED)
        assert (answer["type"] == "gone") == (not sees)
