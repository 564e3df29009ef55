"""A presenter may leave out its set-up form, its lessons, its hangar and its part of the workshop."""

from dataclasses import replace

import pytest

from games.boards.contract import Presenter
from games.boards.registry import presenter_for
from tests.games.workshop.filling import own_copy, stored, submit

GAME = "dogfight"


@pytest.fixture(autouse=True)
def bare(monkeypatch):
    presenter = presenter_for(GAME)
    for name in ("setup_form", "lessons", "workshop"):
        monkeypatch.setattr(presenter, name, getattr(Presenter, name))
    monkeypatch.setattr(presenter, "reference", replace(presenter.reference, hangar=None))


def test_its_scenarios_can_still_be_copied_renamed_and_played(player, client_of):
    client, own = client_of(player), own_copy(player, GAME, "first-contact")
    address = own.get_absolute_url()
    page = client.get(address).text
    assert [part for part in ("forces", "places", "file") if f"{address}/{part}" in page] == ["file"]
    assert submit(client, address, title="Mine").status_code == 302
    assert stored(own).title == "Mine"
    statuses = {
        part: client.get(f"{address}/{part}").status_code for part in ("forces", "places", "file", "play")
    }
    assert statuses == {"forces": 404, "places": 404, "file": 200, "play": 200}
    assert client.post(f"/workshop/from/{GAME}").status_code == 404


@pytest.mark.parametrize(
    "address",
    [f"/?game={GAME}", f"/new/{GAME}/first-contact", "/new/jet-duel", "/school", "/hangar/jet-duel"],
)
def test_no_page_leads_to_what_it_lacks(player, client_of, address):
    client = client_of(player)
    page = client.get(address)
    assert page.status_code == 200
    for missing in (f"/new/{GAME}", f"/hangar/{GAME}", f"/school/{GAME}/pinning"):
        assert f'"{missing}"' not in page.text
        assert f'"{missing}?' not in page.text
        assert (client.post if "school" in missing else client.get)(missing).status_code == 404
