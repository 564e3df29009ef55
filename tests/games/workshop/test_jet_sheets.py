import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.boards.jet_duel.workshop.kinds import JETS
from tests.games.workshop.filling import read_jets


def test_based_on_outranks_the_stock_jet_of_the_same_name():
    (jet,) = read_jets("name,based on,max speed\r\nF-4E Phantom II,mig-15,12\r\n", None).designs
    expected = JETS.original("mig-15") | {"name": "F-4E Phantom II", "max_speed": 12}
    assert jet | {"basis": None} == expected | {"basis": None}


@pytest.mark.parametrize("base", ["f-4e", "mig-15"])
def test_based_on_outranks_ones_own_jet_of_the_same_name(player, client_of, base):
    for rows in ("name,based on,ceiling\nKite,f-4e,13", f"name,based on,max speed\nKite,{base},12"):
        client_of(player).post("/workshop/import/jets", {"rows": rows})
    jet = player.designs.get().data
    assert (jet["max_speed"], jet["ceiling"]) == (12, JETS.original(base)["ceiling"])


@pytest.mark.parametrize("zeros", [".0", ",00"])
def test_a_whole_number_may_have_decimals_in_any_column_but_a_name_keeps_them(zeros):
    rows = "name;based on;max speed;crew;large;irst\n3.0;f-4e;12.0;2.0;0.0;1.0".replace(".0", zeros)
    (jet,) = read_jets(rows, None).designs
    assert [jet[key] for key in ("name", "max_speed", "crew", "large", "irst")] == [
        f"3{zeros}",
        12,
        2,
        False,
        True,
    ]


def test_a_doubtful_encoding_is_named_and_can_be_chosen(player, client_of):
    def upload(**fields):
        file = SimpleUploadedFile("jets.csv", "name,based on\nMystère,mig-15".encode("cp1252"))
        return client_of(player).post("/workshop/import/jets", {"file": file, **fields}, follow=True).text

    assert "does not name its encoding" not in upload(encoding="cp1252")
    assert player.designs.get().name == "Mystère"
    assert "does not name its encoding, so it was read as" in upload(encoding="no such thing")
