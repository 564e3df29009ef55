"""`python -m pytest -p tests.toy.plugin -k tail-chase` puts the toy through the tests of every game."""

from importlib import import_module
from pathlib import Path

from tests.toy.registration import add_the_toy

add_the_toy("tests.settings")
# That module lists the games to play out when it is imported, so it must come after the toy.
import_module("tests.rules.playouts").GOLDEN = Path(__file__).parent / "playthroughs"
