"""Where in some data a fault lies, and how to tell a player.

The message of an `InvalidData` ends with the place of the fault, written as msgspec writes it:
"Give a number - at `$.flights[0].fuel`". That suits a programmer. Players are shown `in_words`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.contract import InvalidData

Path = tuple[str | int, ...]
"""The keys and list indexes that lead from the top of the data to one value."""

LONGEST_REASON = 1200
_AT = " - at `$"
AT_A_KEY = re.compile(r" - at `key` in `\$(?=[\w.\[\]]*`)")
"""How msgspec marks a fault in a key. A path must follow, so that a value with these words stays whole."""


def fault(why: str, *path: str | int) -> InvalidData:
    """Return an `InvalidData` that says why a value is wrong. `path` is the keys that lead to the value.

    In a struct's `__post_init__`, the path starts from that struct.
    """
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return InvalidData(f"{why}{_AT}{place}`" if path else why)


@contextmanager
def blaming(*path: str | int) -> Iterator[None]:
    """Turn any `ValueError` that the block raises into an `InvalidData` that points at this path."""
    try:
        yield
    except ValueError as error:
        raise fault(str(error), *path) from error


def located(error: Exception) -> tuple[str, Path]:
    """Split an error into its reason and its path. If it names several places, the last is the outermost."""
    why, *places = AT_A_KEY.sub(_AT, str(error)).rsplit(_AT, 2)
    path: list[str | int] = []
    while places and places[-1].endswith("`"):
        steps = re.findall(r"\.(\w+)|\[([0-9]{1,9})\]|\[(\.\.\.)\]", places.pop())
        path += [key or any_key or int(index) for key, index, any_key in steps]
    return _AT.join([why, *places]), tuple(path)


def sentence(why: str) -> str:
    """Make a reason into a sentence for a page. A reason may quote a file, so its length is limited."""
    if len(why) > LONGEST_REASON:
        why = f"{why[:200]}…{why[200 - LONGEST_REASON :]}"
    why = re.sub(r"`([^`]*)`", r"“\1”", why)
    return f"{why[:1].upper()}{why[1:].removesuffix('.')}."


def in_words(error: Exception) -> str:
    """Describe an error to a player, such as "Flight 1, fuel: Give a number.", counting from 1."""
    why, path = located(error)
    parts: list[str] = []
    for before, step in zip(("", *path), path, strict=False):
        if isinstance(step, str):
            parts += [step] * (step != "...")
        elif isinstance(before, str) and before.endswith(("s", "aircraft")):
            parts[-1] = f"{before.replace('hexes', 'hex').removesuffix('s')} {step + 1}"
        else:
            parts.append(f"item {step + 1}")
    place = ", ".join(parts)
    return f"{place[:1].upper()}{place[1:]}: {sentence(why)}" if place else sentence(why)
