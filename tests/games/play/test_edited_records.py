"""However a record or a move is edited, it is refused with a reason, or else it is read and can be shown."""

import gzip
import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.boards.contract import Moment, Presenter
from games.boards.registry import PRESENTERS
from games.play.actions.transaction import find_game
from games.play.models import Game
from rules.core.contract import IllegalAction, InvalidData, UnreadableAction
from rules.core.data import dump
from rules.core.dice import SeededDice
from rules.core.record_files import read_record, write_record
from rules.registry import RULESETS, ruleset_named
from tests.games.play.long_games import played

EDITED_HEADING = gzip.decompress((Path(__file__).parent / "stored/edited-heading.json.gz").read_bytes())
ROWS = 12

every_game = pytest.mark.parametrize("slug", RULESETS)
seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@pytest.fixture(autouse=True)
def _no_rate_limits(settings):
    settings.RATE_LIMITS = False


def upload(client, content):
    return client.post("/open", {"record": SimpleUploadedFile("game.json", content)})


def opening(slug):
    return json.loads(write_record(played(slug, rows=ROWS)))


def places(data, path=()):
    """Each value inside some JSON, as the keys that lead to it, its holder and its key."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        here = (*path, key) if isinstance(key, str) else path
        yield here, data, key
        if isinstance(value, dict | list):
            yield from places(value, here)


def edit(data, part, record):
    """Change one value of a part: to a near one, to one that its field has elsewhere, or to anything."""
    found = list(places(part))
    field = data.draw(st.sampled_from(sorted({path for path, _, _ in found})))
    holder, key = data.draw(st.sampled_from([place[1:] for place in found if place[0] == field]))
    old = holder[key]
    elsewhere = [h[k] for path, h, k in places(record) if path[-1:] == field[-1:] and type(h[k]) is type(old)]
    near = (
        [old + 1, old - 1, old + 3]
        if type(old) is int
        else [old[1:], old * 2]
        if type(old) in (list, str)
        else [None]
    )
    value = data.draw(st.sampled_from(near) | st.sampled_from(elsewhere or near) | any_json)
    holder[key] = json.loads(json.dumps(value))


def is_refused_or_shown(client, content, seq):
    answer = upload(client, content)
    if answer.status_code == 422:
        assert "could not be opened. " in answer.text
        return
    game = find_game(answer.url.rpartition("/")[2].partition("?")[0])
    seq = min(seq, game.seq)
    pictures = ["/debrief.svg"] * (type(PRESENTERS[game.ruleset_slug]).debrief is not Presenter.debrief)
    for page in (
        "",
        f"/frames/{seq}",
        f"/overlays/{seq}",
        f"/sheets/{seq}",
        "/debrief",
        *pictures,
        "/record",
    ):
        assert client.get(f"/games/{game.id}{page}").status_code == 200
    assert client.get(f"/games/{game.id}/record.acmi").status_code in (200, 422)
    fork = client.post(f"/games/{game.id}/fork/{seq}", {"lineup": "both"}, follow=True)
    assert fork.status_code in (200, 422)


def test_the_record_with_an_edited_heading_is_refused_with_the_row_and_the_field(db, client):
    answer = upload(client, EDITED_HEADING)
    assert (answer.status_code, Game.objects.count()) == (422, 0)
    assert "Row 6 cannot be shown" in answer.text
    assert "`events[0].end.heading` is 5, but the rules give 4" in answer.text


def test_a_record_whose_debrief_cannot_be_drawn_is_refused(db, client):
    record = json.loads(write_record(played("dogfight")))
    deployment = record["rows"][1]
    deployment["events"] = [event for event in deployment["events"] if event["event"] != "Deployed"]
    assert "Its debrief cannot be drawn" in upload(client, json.dumps(record).encode()).text


def test_an_edited_record_that_can_be_shown_opens_and_fails_the_check(db, client):
    record = opening("jet-duel")
    record["rows"][3]["action"] = "loop the loop"
    table = upload(client, json.dumps(record).encode()).url.partition("?")[0]
    assert "This record fails" in client.get(f"{table}/debrief").text


def test_four_spitfires_in_a_formation_that_the_rules_lack_are_refused():
    ruleset = RULESETS["spitfire"]
    name = next(
        name
        for name, each in ruleset.scenarios().items()
        if each.mission == "formation" and len(each.ids(1)) == 4
    )
    record = json.loads(write_record(played("spitfire", name, rows=1)))
    next(plane for plane in reversed(record["rows"][0]["state"]["planes"]) if "role" in plane)["role"][
        "station"
    ] = "left"
    with pytest.raises(InvalidData, match="Four aircraft can fly only as two pairs"):
        read_record(json.dumps(record).encode(), ruleset_named)


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("part", ["events", "state", "anything"])
@settings(seeded, max_examples=12)
@given(data=st.data())
def test_an_edited_record_is_refused_or_shown(db, client, slug, part, data):
    record = opening(slug)
    row = data.draw(st.sampled_from([row for row in record["rows"] if row.get("events")]))
    record["forked"] = data.draw(st.booleans())
    seq = row["seq"]
    edit(data, row.get(part, record), record)
    is_refused_or_shown(client, json.dumps(record).encode(), seq)


@every_game
@settings(seeded, max_examples=60)
@given(data=st.data())
def test_a_record_with_spoiled_bytes_is_refused_or_reads_back_the_same(slug, data):
    good = write_record(played(slug, rows=3))
    at = data.draw(st.integers(0, len(good)))
    spoiled = good[:at] + data.draw(st.binary(max_size=4)) + good[at + data.draw(st.integers(0, 40)) :]
    try:
        record = read_record(spoiled, ruleset_named)
    except InvalidData as refusal:
        reason = str(refusal)
    else:
        assert read_record(write_record(record), ruleset_named) == record
        return
    assert 10 < len(reason) < 600


@every_game
@settings(seeded, max_examples=150)
@given(data=st.data())
def test_a_move_is_refused_or_is_written_back_as_the_same_move_and_can_be_stored(slug, data):
    ruleset, record = RULESETS[slug], played(slug, rows=40)
    scenario = ruleset.load_scenario(record.scenario)
    row = data.draw(st.sampled_from(record.rows[1:]))
    known = sorted({word for each in record.rows[1:] for word in each.action.split()})
    word = st.sampled_from(known) | st.integers(-1, 1000).map(str) | st.text(max_size=3)
    words, at = row.action.split(), data.draw(st.integers(0, 4))
    words[at : at + data.draw(st.integers(0, 1))] = data.draw(st.lists(word, max_size=2))
    text = data.draw(st.sampled_from([" ", "  ", "\t", "\xa0"])).join(words)
    try:
        action = ruleset.parse_action(data.draw(st.sampled_from([text, text.upper()])))
        assert ruleset.parse_action(ruleset.format_action(action)) == action
        step = ruleset.apply(
            ruleset.load_state(record.rows[row.seq - 1].state, scenario), action, SeededDice(0)
        )
    except (UnreadableAction, IllegalAction) as refusal:
        reason = str(refusal)
    else:
        moment = Moment(
            ruleset, scenario, replace(row, events=dump(step.events), state=ruleset.dump_state(step.state))
        )
        assert (moment.state, moment.events) == (step.state, step.events)
        assert all(line.text for line in PRESENTERS[slug].log(moment))
        return
    assert 10 < len(reason) < 600
