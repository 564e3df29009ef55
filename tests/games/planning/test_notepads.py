import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from games.planning.models import Notepad, SavedLine
from games.profiles.departures import forget, merge
from games.profiles.own_data import export
from tests.games.planning.supposing import CLOSING, Planner, chase
from tests.games.play.sitting import start_mirror
from tests.people import give_account


@pytest.fixture
def planner(player, opponent, client_of):
    return Planner(client_of(player), chase(player, opponent))


def write(planner, text, version=0, tab="laptop", shared=False):
    return planner.post("notepad", text=text, version=version, tab=tab, shared=shared).json()


def test_a_notepad_is_kept_for_its_owner_alone(planner, opponent, client_of):
    write(planner, "Stay <high>\r\nand fast\0\n", shared=True)
    assert planner.get().json()["notepad"]["text"] == "Stay <high>\nand fast\n"
    assert "Stay" not in Planner(client_of(opponent), planner.game).get().text


def test_a_stale_tab_adds_its_text_to_what_was_written_elsewhere(planner):
    write(planner, "Stay high")
    write(planner, "Stay high\nWatch the wingman", 1, "phone")
    merged = write(planner, "Stay high\nSave the Sparrows", 1)
    assert merged["text"] == "Stay high\nSave the Sparrows\n\n— Written elsewhere —\nWatch the wingman"
    # The tab has typed on without taking that answer.
    assert "Watch the wingman" in write(planner, "Stay high\nSave the Sparrows!", 1)["text"]


def test_a_tab_that_missed_its_own_answer_is_not_stale(planner):
    write(planner, "Stay hgih")
    assert write(planner, "Stay high")["text"] == "Stay high"


def test_a_team_mate_reads_a_notepad_only_while_it_is_shared(player, opponent, outsider, client_of):
    game = start_mirror(player, player, opponent)
    game.seats.filter(pk=game.seats.filter(side=0).last().pk).update(player=outsider)
    own, mate = (Planner(client_of(each), game) for each in (player, outsider))
    write(own, "Pincer", shared=True)
    assert mate.get().json()["others"] == [["Amber Kite (guest)", "Pincer"]]
    write(own, "Pincer", 1, "phone")
    write(own, "Pincer!", 1, shared=True)
    assert mate.get().json()["others"] == []


def test_too_long_a_text_is_refused_and_the_old_one_stays(planner):
    write(planner, "x" * 10_000)
    assert "10,001" in write(planner, "y" * 10_001, 1)["detail"]
    assert Notepad.objects.get().text == "x" * 10_000


def test_plans_are_exported_merged_and_deleted_with_their_owner(planner, player, outsider, client_of):
    planner.play(CLOSING)
    write(planner, "The guest’s")
    write(Planner(client_of(give_account(outsider)), planner.game), "The account’s")
    merge(player, outsider)
    export(outsider, file := BytesIO())
    data = json.loads(ZipFile(file).read("player.json"))
    assert data["lines"] == [{"game": planner.game.id, "letter": "A", "start": 0, "actions": [[CLOSING, []]]}]
    assert [each["text"].splitlines()[::3] for each in data["notepads"]] == [["The account’s", "The guest’s"]]
    forget(outsider)
    assert (SavedLine.objects.count(), Notepad.objects.count()) == (0, 0)
