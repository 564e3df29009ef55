import pytest

from games.leagues.clubs.rosters import Person, read_roster
from games.spreadsheets import SpreadsheetError


def read(text):
    return read_roster(text, name_length=30)


def test_a_roster_reads_whatever_its_order_and_case():
    roster = read(
        "SEED;E-mail address;Player;Div;Paid\n2,0;Ann <ANN@example.org>;Ann  Lee;North;y\n;n/a;Bob;NORTH;\n"
    )
    assert roster.people == [
        Person(2, "Ann Lee", "ann@example.org", "North", 2),
        Person(3, "Bob", "", "North"),
    ]
    assert (roster.divisions, roster.notes) == (["North"], ["These columns were left out: Paid."])


@pytest.mark.parametrize(
    "text",
    [
        *("First name,Surname\nAnn,Lee", "Name,Surname\nAnn,Lee", "First name,Name\nAnn,Lee", "Ann Lee"),
        *("First,Last\nAnn,Lee", "Name,Surname\nAnn Lee,Lee", "Name,First name,Surname\nAnn Lee,Annabel,Lee"),
        *("Member #,First Name,Last Name\n1042,Ann,Lee", "Member,First Name,Last Name\nM-7,Ann,Lee"),
    ],
)
def test_a_name_may_be_split_or_stand_alone(text):
    assert [person.name for person in read(text).people] == ["Ann Lee"]


def test_a_surname_that_is_part_of_the_first_name_is_kept():
    roster = read("Name,Surname\nMartina,Martin\nLiam,Li\nMary Joann,Ann\nTom,Okafor")
    assert [each.name for each in roster.people] == [
        "Martina Martin",
        "Liam Li",
        "Mary Joann Ann",
        "Tom Okafor",
    ]


@pytest.mark.parametrize(
    ("email", "division"),
    [("anna@club.example", "First"), ("", "First"), ("", "Group"), ("a@b.org", "Pilot")],
)
def test_a_value_that_looks_like_a_heading_does_not_make_its_row_the_headings(email, division):
    assert read(f"Anna Varga,{email},{division}\nTom Okafor,,Second").people == [
        Person(1, "Anna Varga", email, division),
        Person(2, "Tom Okafor", "", "Second"),
    ]


def test_a_family_can_share_an_address():
    roster = read("Name,Email\nAnna Varga,home@club.example\nTom Varga,home@club.example")
    assert [each.name for each in roster.people] == ["Anna Varga", "Tom Varga"]


@pytest.mark.parametrize("heading", ["Student Name", "Member #"])
def test_nobody_is_read_from_a_column_that_is_not_known_to_hold_names(heading):
    roster = read(f"{heading},Email\n1042,anna@club.example")
    assert (roster.people, roster.sheet.layout.places) == ([], {"email": 1})


def test_pasted_rows_need_no_headings():
    roster = read("Lee, Ann\tann@example.org\nBob\t")
    assert roster.people == [Person(1, "Lee, Ann", "ann@example.org"), Person(2, "Bob")]
    assert "No headings were found" in roster.notes[0]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        (",bob@example.org", "Row 5: The name is missing."),
        ("ANN", "Row 5 (ANN): Row 3 has the same name."),
        ("Computer (ace)", "one of the site’s own labels"),
        ("Bob,,a,1", "Row 3 has the same seed."),
        ("Bob,bob@example", "“bob@example” is not an email address."),
        ("Bob,,A,1.5", "The seed “1.5” is not a whole number"),
        ("Bob,,A,0", "The seed “0” is not a whole number"),
        ("Bob <bob@example.org>", "The name holds an email address"),
        ("Total,,,4", "does not look like a person"),
        ("```", "does not look like a person"),
        ('"Bob\nDi"', "several lines"),
        ("B" * 31, "longer than 30 characters"),
        ("Bob,,A,2,more", "“more” is beyond the last column."),
    ],
)
def test_each_bad_row_is_named_and_the_rest_are_kept(row, said):
    roster = read(f"Our club\nname,email,division,seed\nAnn,ann@example.org,A,1\n\n{row}\nCy,,B,1")
    (bad,) = roster.bad_rows
    assert bad.row == 5
    assert said in str(bad)
    assert [person.name for person in roster.people] == ["Ann", "Cy"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Name\n", "nobody below"), ("Ann\n" * 1001, "at most 1,000")],
    ids=["no rows", "too many"],
)
def test_a_roster_that_cannot_be_used_says_why(text, cause):
    with pytest.raises(SpreadsheetError, match=cause):
        read(text)
