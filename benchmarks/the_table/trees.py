"""The two trees that are compared, and the seeded games on which both are measured."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tests.migrated import ROOT
from tests.serving import PlainServer

BASELINE = "f20a6d7"
ROWS = 300
EIGHT_JETS = "Jet Duel, eight jets"
CASES = {
    "Jet Duel": ("jet-duel", "vietnam-1972"),
    EIGHT_JETS: ("jet-duel", "thud-ridge"),
    "Fighter Duel Lite": ("fighter-duel-lite", "channel-1940"),
    "Dogfight": ("dogfight", "battle-of-britain"),
    "MiG Alley Ace": ("mig-alley-ace", "namsi"),
    "Spitfire": ("spitfire", "air-superiority"),
}


@dataclass(eq=False)
class Tree:
    """A copy of the project. Its probe and its server start on first use, and stop with `running`."""

    name: str
    root: Path
    data: Path
    running: ExitStack

    @cached_property
    def _probe(self) -> "subprocess.Popen[str]":
        environment = {
            **os.environ,
            "PYTHONPATH": str(self.root),
            "DJANGO_SETTINGS_MODULE": "jetduel_site.settings",
            "JETDUEL_DATA": str(self.data),
        }
        self.data.mkdir(exist_ok=True)
        command = [sys.executable, "-P", str(Path(__file__).with_name("probe.py"))]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        return self.running.enter_context(subprocess.Popen(command, cwd=self.root, env=environment, **pipes))

    def ask(self, job: str, *arguments: object) -> Any:
        """Call a function of probe.py inside this tree."""
        assert self._probe.stdin
        assert self._probe.stdout
        print(json.dumps([job, *arguments]), file=self._probe.stdin, flush=True)
        if not (answer := self._probe.stdout.readline()):
            raise SystemExit(f"The probe of {self.name} failed at {job}{arguments}.")
        return json.loads(answer)

    @cached_property
    def url(self) -> str:
        server = PlainServer(self.data)
        server.manage = [sys.executable, str(self.root / "manage.py")]
        return self.running.enter_context(server).url


class Comparison:
    """The baseline and this tree. The baseline plays the games, since every later tree opens its records."""

    def __init__(self, folder: Path, running: ExitStack, seeds: Sequence[int]) -> None:
        exported = folder / BASELINE
        exported.mkdir()
        archive = subprocess.run(["git", "archive", BASELINE], cwd=ROOT, check=True, stdout=subprocess.PIPE)
        subprocess.run(["tar", "-x"], cwd=exported, input=archive.stdout, check=True)
        self.before = Tree(BASELINE, exported, folder / "data-before", running)
        self.now = Tree("this tree", ROOT, folder / "data-now", running)
        self.folder, self.seeds, self._turns = folder, seeds, 0
        self._games: dict[str, list[int]] = {}

    def in_turn(self) -> Iterator[Tree]:
        """Yield both trees. They take turns at going first, so that a drift in speed favours neither."""
        self._turns += 1
        yield from (self.before, self.now) if self._turns % 2 else (self.now, self.before)

    def game(self, case: str, seed: int, rows: int = ROWS) -> tuple[str, list[int]]:
        """Return the path of a seeded game's record, and the last row of each of its updates."""
        path = str(self.folder / f"{case} {seed} {rows}.json")
        if path not in self._games:
            self._games[path] = self.before.ask("play", path, *CASES[case], seed, rows)
        return path, self._games[path]
