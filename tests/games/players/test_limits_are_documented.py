import sys

from django.urls import get_resolver

from games.players.limits import Limit
from tests.serving import ROOT


def test_the_manual_states_every_rate():
    assert get_resolver().url_patterns, "loading the routes imports every view, and with it every limit"
    modules = [module for name, module in sys.modules.items() if name.startswith("games.")]
    limits = {str(each) for module in modules for each in vars(module).values() if type(each) is Limit}
    assert "30 new games a minute" in limits
    manual = (ROOT / "docs/limits.md").read_text("utf-8")
    assert sorted(limit for limit in limits if f" {limit}" not in manual) == []
