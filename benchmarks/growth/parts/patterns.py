"""A case for every regular expression in the source, using the repeated text that it reads most slowly."""

import ast
import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import product
from pathlib import Path

from benchmarks.growth.measurement import Case

ROOT = Path(__file__).parents[3]
SIZE, TRIAL_SIZE, FINALISTS = 200_000, 1500, 10
COMMON = "aA01 \t\r\né"
"""One character for each class that a pattern can name without spelling it out."""
STAND_INS = {
    "names": ["Ann", "Ann Lee"],
    "word": "until",
    "whole": "host",
    "numbered": "ex",
    "within": "guest",
}
"""Values for the local variables from which a few patterns are built."""


def cases() -> Iterator[Case]:
    for place, pattern, is_anchored in patterns():
        read = pattern.fullmatch if is_anchored else partial(_find_all, pattern)
        start, piece = _slowest(pattern, read)
        yield Case(f"{place}, {start + piece!r}", partial(_text, start, piece), read, SIZE)


def patterns() -> Iterator[tuple[str, re.Pattern[str], bool]]:
    """Yield each pattern's place, the pattern, and whether it is only ever tried at the start of a text."""
    for path in sorted(
        file for top in ("games", "jetduel_site", "rules") for file in ROOT.glob(f"{top}/**/*.py")
    ):
        source, relative = path.read_text("utf-8"), path.relative_to(ROOT)
        for line, function, expression in _calls(ast.parse(source)):
            names = STAND_INS | vars(import_module(".".join(relative.with_suffix("").parts)))
            pattern = re.compile(eval(ast.unparse(expression), names))
            uses = {function}
            if function == "re.compile" and (named := re.match(r" *(\w+) = ", source.splitlines()[line - 1])):
                uses = {f"re.{use}" for use in re.findall(rf"\b{named[1]}\.(\w+)\(", source)} or uses
            yield f"{relative}:{line}", pattern, uses <= {"re.match", "re.fullmatch"}


def _calls(module: ast.Module) -> Iterator[tuple[int, str, ast.expr]]:
    for call in (node for node in ast.walk(module) if isinstance(node, ast.Call)):
        function = ast.unparse(call.func)
        if re.fullmatch(r"re\.(?!escape)\w+|re_path|RegexValidator", function):
            yield call.lineno, function, call.args[0]
        yield from ((call.lineno, function, each.value) for each in call.keywords if each.arg == "pattern")


def _find_all(pattern: re.Pattern[str], text: str) -> None:
    deque(pattern.finditer(text), 0)


def _text(start: str, piece: str, size: int) -> str:
    return f"{start}{piece * (size // len(piece))}\0"


def _slowest(pattern: re.Pattern[str], read: Callable[[str], object]) -> tuple[str, str]:
    """Return the start and the repeated piece of the text that the pattern takes longest over."""
    letters = sorted({*COMMON, *(letter for letter in pattern.pattern if not letter.isalnum())})
    words = re.findall(r"(?<!\\)[a-z]{2,}", pattern.pattern)[:2]
    pieces = [*letters, *map("".join, product(letters, repeat=2)), *(f"{word} " for word in words)]

    def seconds(trial: tuple[str, str], size: int) -> float:
        text, began = _text(*trial, size), time.perf_counter()
        read(text)
        return time.perf_counter() - began

    trials = sorted(product(["", "a", "a@", *words], pieces), key=partial(seconds, size=TRIAL_SIZE))
    return max(trials[-FINALISTS:], key=partial(seconds, size=10 * TRIAL_SIZE))
