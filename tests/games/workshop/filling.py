"""Filling in the workshop's forms as a browser would."""

from functools import partial
from html.parser import HTMLParser

import pytest

from games.boards.registry import PRESENTERS
from games.workshop.designs import KINDS, SHEETS, read_designs
from games.workshop.models import OwnScenario
from games.workshop.scenarios.ownership import create
from rules.registry import RULESETS

every_game = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
every_game_with_a_form = pytest.mark.parametrize(
    "ruleset", [pytest.param(RULESETS[slug], id=slug) for slug, each in PRESENTERS.items() if each.setup_form]
)
read_jets = partial(read_designs, KINDS["jet"])
write_jets = SHEETS["jet"].write


def pages_of(own):
    """The addresses of a scenario's forms, after its own."""
    forces, places = bool(PRESENTERS[own.ruleset_slug].setup_form), own.ruleset_slug == "jet-duel"
    return ("", *["/forces"] * forces, "/file", *["/places"] * places)


class Page(HTMLParser):
    """The fields of a page's forms: what each would send, its choices, and whether it is marked or folded."""

    def __init__(self, html):
        super().__init__()
        self.values, self.choices, self.ticks, self.marked, self.folded = {}, {}, set(), [], set()
        self._open, self._details = None, []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name = attributes.get("name")
        if tag == "details":
            self._details.append("open" in attributes)
        if tag == "option":
            self._option(attributes)
        if tag not in ("input", "select", "textarea") or not name:
            return
        self._open = name if tag == "textarea" else None
        self._select = name
        self.marked += [name] * ("aria-invalid" in attributes)
        if not all(self._details):
            self.folded.add(name)
        if attributes.get("type") in ("checkbox", "radio"):
            self.ticks.add(name)
            if "checked" in attributes:
                self.values[name] = attributes.get("value", "on")
        elif tag == "input" and (attributes.get("type") != "hidden" or name == "posted"):
            self.values[name] = (attributes.get("value") or "").replace("\n", "")

    def _option(self, attributes):
        if "value" in attributes:
            self.choices.setdefault(self._select, []).append(attributes["value"])
            if "selected" in attributes or self._select not in self.values:
                self.values[self._select] = attributes["value"]

    def handle_data(self, text):
        if self._open:
            self.values[self._open] = text.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self._open = None
        if tag == "details":
            self._details.pop()


def submit(client, address, to=None, **changes):
    """Open a page, change these fields and post its form. None unticks a box."""
    values = Page(client.get(address).text).values | changes
    return client.post(to or address, {name: value for name, value in values.items() if value is not None})


def own_copy(player, game, slug):
    ruleset = RULESETS[game]
    return create(player, ruleset, ruleset.dump_scenario(ruleset.scenarios()[slug]))


def stored(own):
    return OwnScenario.objects.get(pk=own.pk)


def design(client, player, kind, slug, **ratings):
    """Copy one of the game's aircraft or missiles with these changes."""
    assert submit(client, f"/workshop/copy/{KINDS[kind].slug}?of={slug}", **ratings).status_code == 302
    return player.designs.get(name=ratings["name"])


def differences(old, new, path=""):
    """Map each dotted path at which two pieces of data differ to its new value."""
    if isinstance(old, dict) and isinstance(new, dict):
        parts = [(key, old.get(key), new.get(key)) for key in {**old, **new}]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        parts = list(zip(range(len(old)), old, new, strict=True))
    else:
        return {} if old == new else {path[1:]: new}
    return {at: it for key, a, b in parts for at, it in differences(a, b, f"{path}.{key}").items()}
