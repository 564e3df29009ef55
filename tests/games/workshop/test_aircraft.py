import pytest

from games.boards.forms.ratings import RatingsForm
from games.boards.jet_duel.workshop.kinds import JETS
from games.workshop.designs import KINDS, parts_for
from tests.games.workshop.filling import read_jets, write_jets

EVERY_JET = [JETS.original(slug) for slug in JETS.stock()]


def as_shown(kind, slug):
    form = RatingsForm(kind, kind.original(slug), parts_for(kind, {}, None))
    return {
        field.name: field.value()
        for field in form
        if field.value() not in (None, "") and field.value() is not False
    }


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_every_shipped_aircraft_and_missile_passes_through_its_form_unchanged(kind):
    for slug in kind.stock():
        form = RatingsForm(kind, kind.original(slug), parts_for(kind, {}, None), as_shown(kind, slug))
        assert form.is_valid(), (slug, form.errors)
        assert form.ratings == kind.original(slug)


def test_a_changed_rating_is_marked_as_chosen_and_a_jet_can_carry_ones_own_missile(player, client_of):
    client, missile = (
        client_of(player),
        next(s for s, m in KINDS["missile"].stock().items() if m.guidance == "HN"),
    )
    client.post(f"/workshop/copy/missile?of={missile}", {"name": "Viper", "guidance": "HA"})
    client.post(
        "/workshop/copy/jet?of=f-4e", as_shown(JETS, "f-4e") | {"max_speed": 9, "heat_seekers": "Viper"}
    )
    jet, stock = player.designs.get(kind="jet").data, JETS.original("f-4e")
    assert (jet["max_speed"], jet["heat_seekers"]["missile"]["guidance"]) == (9, "HA")
    assert jet["basis"] == stock["basis"] | {"max_speed": "chosen", "heat_seekers": "chosen"}


def test_a_design_is_its_owners_alone(player, opponent, client_of):
    client_of(player).post("/workshop/copy/jet?of=f-4e", as_shown(JETS, "f-4e"))
    assert (
        client_of(opponent).post(player.designs.get().get_absolute_url(), {"delete": ""}).status_code == 404
    )


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: ("My jets;;\r\n\r\n" + text.replace(",", ";").replace("yes", "TRUE")).encode("cp1252"),
        lambda text: (
            text.replace(",", "\t")
            .replace("max speed", " Max Speed ")
            .replace("cannon", "Cannon")
            .encode("utf-16")
        ),
    ],
    ids=["as exported", "European Excel", "Unicode text"],
)
def test_exported_jets_read_back_as_spreadsheets_save_them(saved):
    reading = read_jets(saved(write_jets(EVERY_JET).decode("utf-8-sig")), None)
    assert (reading.faults, reading.designs) == ([], EVERY_JET)


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        (
            "name,based on,max speed\nA,f-4e,25",
            "Row 2, max speed: “25” will not do. Give a whole number from 7 to 20.",
        ),
        (
            "name,based on,turn type\nA,f-4e,A\n\nB,f-4e,C",
            "Row 4, turn type: “C” will not do. Choose from: A, B, D, E, F.",
        ),
        ("name,based on,large\nA,f-4e,maybe", "Row 2, large: “maybe” will not do. Give yes or no."),
        ("name,based on,radar\nA,f-4e,0", "Row 2: The A has no radar to guide radar missiles."),
        ("name,based on\nA,f-4e\na,f-4e", "Row 3, name: Row 2 has the same name."),
        ("name,based on\nA,zeppelin", "Row 2, based on: Name a jet in the hangar, or leave it blank."),
        ("name\n" + "A\n" * 201, "A file can have 1 to 200 jets, and this has 201."),
    ],
    ids=range(7),
)
def test_a_fault_names_the_row_the_field_and_what_is_allowed(rows, fault):
    assert read_jets(rows, None).faults == [fault]


def test_one_bad_row_imports_nothing_and_a_name_cannot_become_a_formula(player, client_of):
    client = client_of(player)
    assert (
        "Nothing was imported"
        in client.post("/workshop/import/jets", {"rows": "name,based on\nA,f-4e\nB,x"}).text
    )
    assert not player.designs.exists()
    for _ in range(2):
        client.post("/workshop/import/jets", {"rows": "name,based on\n=1+1,f-4e"})
    assert [line[:6] for line in client.get("/workshop/jets.csv").text.splitlines()[1:]] == ["'=1+1,"]


def test_a_row_replaces_the_jet_of_its_name_whatever_the_case(player, client_of):
    for rows in ("name,based on\nViper,f-4e", "name,max speed\nVIPER,9"):
        client_of(player).post("/workshop/import/jets", {"rows": rows})
    assert [(each.name, each.data["max_speed"]) for each in player.designs.all()] == [("VIPER", 9)]
