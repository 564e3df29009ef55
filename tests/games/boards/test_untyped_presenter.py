"""A presenter written for release 0.1.0, which returns dictionaries to its own templates, still works."""

import pytest

from games.boards.contract import Choices, Group, LogLine, Pick
from games.boards.registry import PRESENTERS, presenter_for
from games.boards.rendering import draw_thumbnail
from rules.registry import RULESETS
from tests.toy.ruleset import TailChase

TEMPLATES = {
    "head": "",
    "briefing": "Briefing: {{ card.words }}",
    "thumbnail": "Thumbnail: {{ moves }}",
    "ground": "Ground: {{ ground.words }}",
    "sky": "",
    "heights": "",
    "pieces": "Pieces: {{ moves }}",
    "tags": "Tags: {{ moves }}",
    "profile": "",
    "sheets": "",
    "decider": "Decider: {{ decider.words }}",
    "contacts": "",
}


class Untyped:
    folder, overlay_names, setup_form = "boards/untyped", {"guns": "Cannon"}, None

    def card(self, anything):
        return {"words": "as before", "bounds": "0 0 9 9"}

    ground = decider = card

    def memory(self, scenario):
        return 0

    def progress(self, state):
        return "Flying"

    def thumbnail(self, state):
        return {"moves": state.moves}

    def frame(self, moments):
        return self.thumbnail(moments[-1].state)

    def log(self, moment):
        return [LogLine("flies")]

    def animation(self, moment):
        return [{"do": "burst", "piece": "Red"}]

    def choices(self, state):
        return Choices("tail-chase", groups=[Group("Fly", [Pick("ahead", "Ahead")])])

    def order_menus(self, state, seat, orders):
        return ()

    def overlays(self, state, piece):
        return {"areas": [("guns", "M1 2")]}


@pytest.mark.django_db
def test_its_dictionaries_reach_its_own_templates(client, settings, monkeypatch, tmp_path):
    (tmp_path / Untyped.folder).mkdir(parents=True)
    for name, text in TEMPLATES.items():
        (tmp_path / Untyped.folder / f"{name}.html").write_text(text)
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], tmp_path]}]
    rules, presenter = TailChase(), Untyped()
    monkeypatch.setitem(RULESETS, rules.slug, rules)
    monkeypatch.setitem(PRESENTERS, rules.slug, presenter)

    url = client.post("/new/tail-chase/merge", {"lineup": "default", "side": 0}).url
    page = client.get(url).text
    for words in ("Briefing: as before", "Ground: as before", "Decider: as before", "Pieces: 0", "Cannon"):
        assert words in page
    frame = client.get(f"{url}/frames/0").json()
    assert "Tags: 0" in frame["html"]
    assert frame["script"] == [{"do": "burst", "piece": "Red"}]
    assert 'data-name="guns" d="M1 2"' in client.get(f"{url}/overlays/0").text
    assert client.get(f"{url}/record.acmi").status_code == 404
    assert "record.acmi" not in page + client.get(f"{url}/debrief").text
    assert draw_thumbnail(presenter, rules.setup(rules.scenarios()["merge"], None).state) == "Thumbnail: 0"
    assert not presenter_for(rules.slug).workshop.kinds
