"""Cases for every game's scenario files, and for players' names."""

from collections.abc import Iterator
from functools import partial

from django.core.exceptions import ValidationError

from benchmarks.growth.measurement import Case
from games.players.names import NameField
from games.workshop.scenarios.files import MOST_BYTES, read_file, write_file
from rules.core.contract import AnyRuleset, InvalidData
from rules.registry import RULESETS

SHAPES = {
    "carriage returns": ("", "\r", ""),
    "comments": ("", "#\n", ""),
    "a dotted key": ("a", ".a", " = 1"),
    "keys with many dots": ("", "a" + ".a" * 38 + "{n} = 1\n", ""),
    "many keys": ("", "k{n} = 1\n", ""),
    "many tables": ("", "[t{n}]\n", ""),
    "open brackets": ("a = ", "[", ""),
    "a long list": ("a = [", "1,", "]"),
    "a long number": ("a = ", "1", ""),
    "a long hexadecimal number": ("year = 0x", "f", ""),
    "escapes": ('title = "', "\\\\", '"'),
    "quotes": ("title = ", '."', ""),
    "accents out of order": ('title = "', "\u0301\u0316", '"'),
}
"""Each file's start, its repeated piece and its end. In the piece, {n} stands for the repeat's number."""


def cases() -> Iterator[Case]:
    for name, shape in SHAPES.items():
        read = partial(read_file, RULESETS["jet-duel"])
        yield Case(name, partial(_filled, *shape), read, MOST_BYTES - 100, (InvalidData,))
    for slug, ruleset in RULESETS.items():
        make, read = partial(_repeated_tables, ruleset), partial(read_file, ruleset)
        yield Case(f"{slug}, its last table over and over", make, read, MOST_BYTES - 20_000, (InvalidData,))
    for piece in ("\u0301\u0316", ",", "\u200d"):
        make = partial(lambda piece, size: f"a{piece * size}", piece)
        yield Case(f"a name of {piece!a}", make, NameField().clean, 400_000, (ValidationError,))


def _filled(start: str, piece: str, end: str, size: int) -> bytes:
    count = size // len(piece.replace("{n}", "00000").encode())
    return "".join([start, *(piece.replace("{n}", f"{n:05}") for n in range(count)), end]).encode()


def _repeated_tables(ruleset: AnyRuleset, size: int) -> bytes:
    text = write_file(ruleset, ruleset.dump_scenario(next(iter(ruleset.scenarios().values()))))
    last = text[text.rfind("\n[") :]
    return (text + last * (size // len(last))).encode()
