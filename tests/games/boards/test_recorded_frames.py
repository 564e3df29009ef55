"""The frames of the golden playthroughs show the pieces, tags and marks that were recorded for them.

The files in frames/ were written from the templates of commit cff3d2c, through `story` below. Each lists, for
every row of a playthrough, the things that appeared (+) and disappeared (-). Edit one only to follow a
deliberate change to the table.
"""

import re
from collections import Counter
from pathlib import Path

import pytest
from lxml import html

from games.boards.contract import Moment
from games.boards.registry import presenter_for
from games.boards.rendering import draw_frame
from rules.core.record_files import read_record
from rules.registry import ruleset_named
from tests.rules.playouts import GOLDEN

RECORDED = sorted((Path(__file__).parent / "frames").glob("*.txt"))


def described(element):
    """An element's tag, classes, attributes and words, with its angle brought between 0 and 360."""
    classes = ".".join(sorted(element.get("class", "").split()))
    said = [element.get(name, "") for name in ("id", "data-piece", "data-height", "transform", "d")]
    said += [element.get("href", "").partition("#")[2], element.text_content()]
    text = " ".join(" ".join([f"{element.tag}.{classes}".rstrip("."), *said]).split())
    return re.sub(r"rotate\((-?\d+)\)", lambda found: f"rotate({int(found[1]) % 360})", text)


def things_in(parts):
    """One line for each counter, trail, wreck, shot, marker, tag and profile mark."""
    for part in ("pieces", "tags", "profile"):
        for thing in html.fragment_fromstring(parts[part]):
            drawn = [each for each in thing.iter() if each is thing or each.tag in ("use", "path", "i")]
            yield " ".join(map(described, drawn))


def story(frames):
    before = Counter()
    for row, parts in enumerate(frames):
        now = Counter(things_in(parts))
        yield f"row {row}"
        yield from (f"- {line.partition(' translate')[0]}" for line in sorted((before - now).elements()))
        yield from (f"+ {line}" for line in sorted((now - before).elements()))
        before = now


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_each_row_shows_the_recorded_pieces_tags_and_marks(path):
    slug, pilot = path.stem.split(".")
    record = read_record((GOLDEN / slug / f"{pilot}.json").read_bytes(), ruleset_named)
    ruleset, presenter = ruleset_named(slug), presenter_for(slug)
    scenario = ruleset.load_scenario(record.scenario)
    moments, memory = [Moment(ruleset, scenario, row) for row in record.rows], presenter.memory(scenario)
    frames = (presenter.frame(moments[max(0, seq - memory) : seq + 1]) for seq in range(len(moments)))
    told = story(draw_frame(presenter, frame) for frame in frames)
    assert list(told) == path.read_text(encoding="utf-8").splitlines()
