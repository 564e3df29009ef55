"""Each name that a release made public, or that its data holds, is still there."""

from pathlib import Path

import pytest

from tests.releases import surface
from tests.serving import ROOT

LISTS = sorted(Path(__file__).parent.glob("*/surface.txt"))
assert LISTS


@pytest.mark.parametrize("listed", LISTS, ids=lambda file: file.parent.name)
def test_everything_that_a_release_promised_is_still_true(listed, monkeypatch):
    monkeypatch.chdir(ROOT)
    promised = set(listed.read_text().splitlines())
    true = {*surface.python_names(), *surface.all_but_python_names()}
    # A name that has moved is no longer defined in its old module, but must still import from there.
    for fact in sorted(promised):
        if fact.startswith("python ") and ":" not in fact and fact not in true:
            try:
                true.update(surface.facts_about(fact.removeprefix("python ")))
            except (ImportError, AttributeError):
                continue
    assert not (broken := sorted(promised - true)), "\n".join(broken)
