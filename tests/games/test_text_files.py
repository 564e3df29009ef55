import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.text_files import Decoded, NotText, decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_read_without_doubt(encoding):
    decoded = decode("Łukasz, Иван, Zoë".encode(encoding))
    assert (decoded.text, decoded.is_doubtful) == ("Łukasz, Иван, Zoë", False)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Name;Email\r\nŁukasz Wróbel;l@club.example\r\nJiří Dvořák;j@club.example\r\n", "cp1250"),
        ("Name\r\nИван Орлов\r\nМария Соколова\r\nАлексей Кузнецов\r\nНаталья Смирнова\r\n", "cp1251"),
        ("Name\r\nHélène Lefèvre\r\nSøren Åberg\r\nJosé Muñoz\r\n", "cp1252"),
    ],
)
def test_an_older_encoding_is_worked_out_and_marked_as_doubtful(text, encoding):
    decoded = decode(text.encode(encoding))
    assert (decoded, decoded.is_doubtful) == (Decoded(text, encoding), True)


def test_a_chosen_encoding_is_obeyed():
    assert decode(b"Zo\x91", "mac_roman").text == "Zoë"
    assert decode(b"Zo\x91", "cp1252").text == "Zo‘"
    with pytest.raises(NotText, match="not a text file in UTF-8"):
        decode(b"Zo\x91", "utf_8")


def test_a_picture_is_not_text():
    with pytest.raises(NotText):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x06\0\0\0")


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.text(st.characters(exclude_categories=["C"]), min_size=1, max_size=30))
@example("Vuë Sôgö-Tuçnügé")
@example("Netu 👨\u200d🔧 ✅")
@example("鹅蚕案赖")
def test_utf_8_without_a_byte_order_mark_is_never_taken_for_anything_else(name):
    text = f"Name,Email\n{name},pilot@club.example\n"
    assert decode(text.encode()) == Decoded(text, "utf_8")


@pytest.mark.parametrize("encoding", ["utf_16_le", "utf_16_be"])
def test_utf_16_without_a_byte_order_mark_is_not_taken_for_utf_8(encoding):
    text = "Name,Email\nAnna Varga,anna@club.example\n"
    assert decode(text.encode(encoding)).text == text
