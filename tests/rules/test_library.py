"""The `rules` package as someone meets it in a REPL."""

import doctest
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import rules

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "library.md"
MODULES_WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in sorted((ROOT / "rules").rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


def test_the_session_in_the_docs_runs_as_shown():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert tried > 0
    assert failed == 0


@pytest.mark.parametrize("module", MODULES_WITH_EXAMPLES)
def test_the_examples_in_docstrings_run_as_shown(module):
    failed, tried = doctest.testmod(import_module(module))
    assert tried > 0
    assert failed == 0


@pytest.mark.parametrize("name", rules.__all__)
def test_each_exported_name_exists_and_is_in_the_docs(name):
    assert getattr(rules, name)
    assert f"`{name}`" in PAGE.read_text("utf-8")


def test_importing_the_dice_does_not_load_the_games():
    program = "import sys, rules.core.dice; print('rules.registry' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).strip() == "False"
