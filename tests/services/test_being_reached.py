"""JETDUEL_URL, behind nginx as deploy/ sets it up, and behind a plain forwarded port."""

import re
import select
import socket
import socketserver
import ssl
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress

import pytest
from websockets.exceptions import InvalidStatus

from tests.prerequisites import require_program
from tests.services.visitors import Visitor, heard, send_action
from tests.serving import ROOT, Server, free_port


def two_friends_play(origin, tls=None):
    host, friend = Visitor(origin, tls), Visitor(origin, tls)
    game_id = host.start("friend")
    link, table = host.invitation(game_id), f"/ws/games/{game_id}"
    assert link.startswith(f"{origin}/games/")
    assert "links work only" not in host.request(f"/games/{game_id}").text
    assert friend.request("/static/css/site.css").status == 200
    with host.socket(table) as hosts:
        assert friend.submit(link.removeprefix(origin), name="Friend").status == 302
        assert heard(hosts, "update")["status"] == "playing"
        with friend.socket(table) as friends:
            assert send_action(friends, 0, "resign")["type"] == "accepted"
        assert heard(hosts, "update")["status"] == "finished"
    with pytest.raises(InvalidStatus, match="403"), host.socket(table, origin="https://elsewhere.test"):
        pass
    assert "could not be opened" in host.upload(b"x" * 2_000_000).text
    assert bool(host.cookies["sessionid"]["secure"]) == bool(tls)


def test_behind_nginx_with_https(tmp_path, nginx):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=duel.test -addext subjectAltName=DNS:duel.test"
    command = [require_program("openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.load_verify_locations(certificate)
    # The client reads on one thread while it writes on another. Under TLS 1.3 a session ticket comes after
    # the handshake, and a write fails if it meets the reading of that ticket.
    tls.maximum_version = ssl.TLSVersion.TLSv1_2
    port, bare_port = free_port(), free_port()
    with Server(tmp_path / "site", JETDUEL_URL=f"https://duel.test:{port}") as server:
        site = (ROOT / "deploy/nginx.conf").read_text()
        for theirs, ours in {
            "/etc/letsencrypt/live/duel.example.org/fullchain.pem": certificate,
            "/etc/letsencrypt/live/duel.example.org/privkey.pem": key,
            "duel.example.org": "duel.test",
            "127.0.0.1:8000": f"127.0.0.1:{server.port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "listen 80;": f"listen 127.0.0.1:{bare_port};",
        }.items():
            site = site.replace(theirs, str(ours))
        nginx(port, site)
        assert (
            Visitor(f"http://duel.test:{bare_port}").request("/").headers["Location"] == "https://duel.test/"
        )
        assert Visitor(server.url).request("/health").json()["database"] == "up"
        assert "no issues" in server.run("check", "--deploy", "--fail-level", "WARNING").stdout
        two_friends_play(f"https://duel.test:{port}", tls)
        assert "Traceback" not in server.output


@pytest.mark.slow
def test_the_manual_lets_one_nginx_worker_carry_more_sockets_than_debians_384(tmp_path, nginx):
    (top := tmp_path / "top.conf").write_text("events {\n\tworker_connections 768;\n}\n")
    command = re.search(
        r"sed -i .*? /etc/nginx/nginx.conf", (ROOT / "docs/hosting.md").read_text(), re.DOTALL
    )[0]
    for _ in range(2):
        subprocess.run(command.replace("/etc/nginx/nginx.conf", str(top)), shell=True, check=True)
    port = free_port()
    with Server(tmp_path / "site", JETDUEL_URL=f"http://duel.test:{port}") as server, ExitStack() as sockets:
        proxy = f"""proxy_pass {server.url}; proxy_http_version 1.1; proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;"""
        nginx(port, f"server {{ listen 127.0.0.1:{port}; location / {{ {proxy} }} }}", top.read_text())
        visitor = Visitor(f"http://duel.test:{port}")
        for _ in range(400):
            sockets.enter_context(visitor.socket("/ws/lobby", ping_interval=None))
        assert visitor.request("/").status == 200


@contextmanager
def forwarding(port, to):
    """Copies bytes both ways, as a router or `ssh -R` does."""

    class Forward(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", to)) as inner, suppress(OSError):
                other = {inner: self.request, self.request: inner}
                while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                    other[ready].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", port), Forward) as forwarder:
        forwarder.daemon_threads = True
        threading.Thread(target=forwarder.serve_forever, args=[0.05]).start()
        try:
            yield
        finally:
            forwarder.shutdown()


def test_by_a_forwarded_port(tmp_path):
    port = free_port()
    with Server(tmp_path, JETDUEL_URL=f"http://duel.test:{port}/") as server, forwarding(port, server.port):
        two_friends_play(f"http://duel.test:{port}")
        assert "Traceback" not in server.output


def test_an_address_that_the_host_has_not_named_says_what_to_set(laptop):
    answer = Visitor(f"http://duel.test:{laptop.port}").request("/")
    assert (answer.status, "JETDUEL_URL" in answer.text) == (400, True)
