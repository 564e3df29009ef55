"""Turning the bytes of an uploaded file into text."""

import math
from dataclasses import dataclass

from charset_normalizer import from_bytes

ENCODINGS = {
    "utf_8": "UTF-8",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "mac_roman": "Western European (Mac Roman)",
    "gb18030": "Chinese (GB 18030)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16, little-endian",
    "utf_16_be": "UTF-16, big-endian",
}
"""The encodings that spreadsheets and editors save in, the commonest first, with their everyday names."""
_CONTROL_CHARACTERS = frozenset(map(chr, range(32))) - set("\t\n\v\f\r\x1a")


class NotText(ValueError):
    """The file cannot be read as text. The message says why."""


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    encoding: str
    """A key of `ENCODINGS`."""

    @property
    def is_doubtful(self) -> bool:
        """Whether the bytes could stand for other letters too, so that a person should check the result."""
        return self.encoding not in ("utf_8", "utf_16")


def decode(data: bytes, encoding: str = "") -> Decoded:
    """Return the file's text, in the given one of `ENCODINGS` or else in the likeliest. Raises NotText."""
    matches = from_bytes(
        data,
        cp_isolation=[encoding] if encoding else list(ENCODINGS),
        # Tables are full of punctuation, which the library would otherwise take as a sign of a wrong reading.
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    # Bytes that are valid UTF-8 almost never are so by chance, however odd the library finds the names.
    # It also breaks an exact tie by the alphabet, which would read Western names as Central European.
    best = matches.best()
    likely = [
        name
        for each in matches
        for name in each.could_be_from_charset
        if name == "utf_8" or (best and (each.chaos, each.coherence) == (best.chaos, best.coherence))
    ]
    for name in sorted(likely, key=list(ENCODINGS).index):
        if _CONTROL_CHARACTERS.isdisjoint(text := str(matches[name])):
            return Decoded(text, name)
    raise NotText(f"This is not a text file{f' in {ENCODINGS[encoding]}' if encoding else ''}.")
