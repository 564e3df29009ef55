"""A visitor to a real server: cookies, forms, the API and sockets, always over loopback."""

import http.client
import json
import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

from websockets.sync.client import connect

PATIENCE = 60


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str

    def json(self):
        return json.loads(self.text)


class Visitor:
    """Connects to the origin's port on 127.0.0.1, whatever its host is called."""

    def __init__(self, origin, tls=None):
        self.origin, self.tls, self.cookies, self.token = origin, tls, SimpleCookie(), None

    def _connect(self):
        return socket.create_connection(("127.0.0.1", urlsplit(self.origin).port), PATIENCE)

    def _identity(self):
        cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self.cookies.items())
        return {"Cookie": cookies} | ({"Authorization": f"Bearer {self.token}"} if self.token else {})

    def request(self, path, body=None, **headers):
        address = urlsplit(self.origin)
        connection = http.client.HTTPConnection(address.netloc)
        plain = self._connect()
        connection.sock = self.tls.wrap_socket(plain, server_hostname=address.hostname) if self.tls else plain
        try:
            connection.request("GET" if body is None else "POST", path, body, self._identity() | headers)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return Answer(response.status, response.headers, response.read().decode(errors="replace"))
        finally:
            connection.close()

    def submit(self, path, body=None, kind="application/x-www-form-urlencoded", **fields):
        if "csrftoken" not in self.cookies:
            self.request("/settings")
        headers = {
            "Content-Type": kind,
            "Origin": self.origin,
            "X-CSRFToken": self.cookies["csrftoken"].value,
        }
        return self.request(path, body or urlencode(fields), **headers)

    def send(self, path, **data):
        """Post JSON, as a page's script does."""
        return self.submit(path, json.dumps(data).encode(), "application/json")

    def upload(self, record):
        head = b'--edge\r\nContent-Disposition: form-data; name="record"; filename="duel.json"\r\n\r\n'
        return self.submit("/open", head + record + b"\r\n--edge--\r\n", "multipart/form-data; boundary=edge")

    def open_record(self, record):
        """Upload a record, and return the path of its game."""
        return self.upload(record).headers["Location"].partition("?")[0]

    def start(self, lineup):
        """The new game's ID."""
        return self.submit("/new/jet-duel/mirror", lineup=lineup).headers["Location"].rpartition("/")[2]

    def invitation(self, game_id):
        return re.search(
            rf'https?://[^"<]+/games/{game_id}/seat/\w+', self.request(f"/games/{game_id}").text
        )[0]

    def api(self, path, body=None):
        data = body if isinstance(body, bytes | None) else json.dumps(body)
        return self.request(f"/api{path}", data, **{"Content-Type": "application/json"})

    def with_token(self):
        self.token = self.api("/guests", {"name": "Script"}).json()["token"]
        return self

    def create(self, *sides):
        return self.api("/games", {"ruleset": "jet-duel", "scenario": "mirror", "sides": sides}).json()

    def play(self, game, option=0):
        return self.api(
            f"/games/{game['id']}/actions", {"seq": game["seq"], "action": game["options"][option]}
        )

    def at(self, origin):
        """The same person, at another process of the site."""
        twin = Visitor(origin)
        twin.cookies, twin.token = self.cookies, self.token
        return twin

    def socket(self, path, **options):
        return connect(
            f"{self.origin.replace('http', 'ws', 1)}{path}",
            sock=self._connect(),
            ssl=self.tls,
            additional_headers=self._identity(),
            open_timeout=PATIENCE,
            **{"origin": self.origin, **options},
        )


def heard(socket, *kinds):
    """The next message of one of these types."""
    while (message := json.loads(socket.recv(PATIENCE)))["type"] not in kinds:
        pass
    return message


def send_action(socket, seq, action):
    socket.send(json.dumps({"type": "act", "seq": seq, "action": action}))
    return heard(socket, "accepted", "refusal", "gone")


def at_once(*calls):
    gate = threading.Barrier(len(calls))

    def run(call):
        gate.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
