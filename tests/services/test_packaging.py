"""Installed outside the checkout, `jetduel` serves the same site, with its templates, files and game data."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
import venv
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from packaging.version import Version

from rules.registry import RULESETS
from tests.prerequisites import require_program

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[2]
SETTINGS = ("JETDUEL_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_", "PYTHONPATH", "GIT_")
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built_wheel(folder):
    """By way of the source archive, as a release is built."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT, cwd=folder.parent)
    return str(next(folder.glob("*.whl")))


def git_url(folder):
    git = require_program("git")
    run(git, "init", folder, cwd=folder.parent)
    on_working_tree = (git, f"--git-dir={folder / '.git'}", f"--work-tree={ROOT}")
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    run(*on_working_tree, "add", "--all", cwd=ROOT)
    run(*on_working_tree, *author, "commit", "--no-verify", "--message=The working tree", cwd=ROOT)
    return f"git+{folder.as_uri()}"


def install(requirement, folder):
    """Into a new environment that borrows this one's dependencies, so that nothing is downloaded."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": str(folder), "platbase": str(folder)})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = shutil.which("python", path=paths["scripts"])
    options = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--no-cache-dir")
    run(python, "-m", "pip", "install", *options, requirement, cwd=folder)
    assert run(python, "-c", "import rules; print(rules.__file__)", cwd=folder).startswith(paths["purelib"])
    version = run(
        python, "-c", "from importlib.metadata import version; print(version('jetduel'))", cwd=folder
    )
    assert Version(version) > Version("0.1.0")
    return shutil.which("jetduel", path=paths["scripts"])


@contextmanager
def serving(jetduel, folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def fetch(path):
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}{path}", timeout=30) as answer:
            return answer.read()

    environment = ENVIRONMENT | {"JETDUEL_DATA": str(folder / "data")}
    # The server's output goes to the test's own, which pytest shows on a failure.
    with subprocess.Popen([jetduel, "serve", "--port", str(port)], cwd=folder, env=environment) as server:
        try:
            deadline = time.monotonic() + 300
            while not is_listening(port):
                assert server.poll() is None, "The server stopped"
                assert time.monotonic() < deadline, "The server never listened"
                time.sleep(0.1)
            yield fetch
        finally:
            server.kill()


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize("package", [built_wheel, git_url])
def test_an_installed_copy_serves_the_site(package, tmp_path):
    jetduel = install(package(tmp_path / "package"), tmp_path / "venv")
    with serving(jetduel, tmp_path) as fetch:
        front_page = fetch("/").decode()
        linked = {urlsplit(url).path for url in re.findall(r'(?:href|src)="(/static/[^"]+)"', front_page)}
        served = {path: fetch(path) for path in linked}
        rulesets = json.loads(fetch("/api/rulesets"))

    sources = {path: ROOT / "static" / path.split("/", 3)[3] for path in served}
    ours = [path for path in served if sources[path].is_file()]
    assert "Jet Duel" in front_page
    assert ours
    for path in ours:
        assert served[path] == sources[path].read_bytes()
    assert {r["slug"]: [s["slug"] for s in r["scenarios"]] for r in rulesets} == {
        slug: list(ruleset.scenarios()) for slug, ruleset in RULESETS.items()
    }
    assert (tmp_path / "data" / "jetduel.sqlite3").is_file()
