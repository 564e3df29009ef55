"""Registering the toy game puts it through the suites that every game must pass.

They run in a process of their own, so that the other tests see only the games that ship.
"""

import re
import subprocess
import sys

from tests.serving import ROOT

SUITES = (
    "tests/rules/test_conformance.py",
    "tests/games/boards/test_presenters.py",
    "tests/games/reference/test_rules.py",
    "tests/games/coach/test_hints.py",
)


def test_the_toy_passes_every_suite_that_a_game_joins_by_registering():
    command = [sys.executable, "-m", "pytest", "-p", "tests.toy.plugin", "-k", "tail-chase", "-rA", *SUITES]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert set(re.findall(r"^PASSED (\S+)::", run.stdout, re.MULTILINE)) == set(SUITES)
    assert "test_options_and_apply_agree_both_ways[tail-chase-merge-" in run.stdout
