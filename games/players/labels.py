"""The labels that the site puts in place of a name or after one, and the names that could pass for them."""

import re
from functools import cache, lru_cache
from unicodedata import category, normalize

from rules.pilots import pilots_for
from rules.registry import RULESETS

DEPARTED = "Departed player"
GUEST_MARK = "(guest)"
PLAYER_MARK = "(player)"
"""The mark after an account's name if that name was taken before the site reserved it."""

BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Unicode counts these as letters or symbols, but they are drawn as empty space."""

_SAME_SHAPE = str.maketrans("i1|0[{<]}>", "lllo((()))")


def in_latin_letters(name: str) -> str:
    """Return the name without what is invisible, and with ASCII for each character that looks like ASCII."""
    return name if name.isascii() else "".join(map(_ascii_twin, normalize("NFKC", name)))


def _ascii_twin(character: str) -> str:
    # Imported late, since its table is large and most names never need it.
    from confusable_homoglyphs.confusables import confusables_data

    if character.isascii():
        return character
    if category(character) in ("Cf", "Mn") or character in BLANKS:
        return ""
    twins: list[str] = [each["c"] for each in confusables_data.get(character, ()) if each["c"].isascii()]
    if not twins:
        return character
    # Unicode lists every upright stroke as a small L.
    return "I" if twins[0] == "l" and character.isupper() else twins[0]


def _shape(text: str) -> str:
    """Return what is left of a name at a glance: no case, accents or spaces, and no symbols but brackets."""
    plain = in_latin_letters("".join(c for c in normalize("NFKD", text) if category(c) != "Mn")).casefold()
    return "".join(c for c in plain.translate(_SAME_SHAPE) if c.isalnum() or c in "()").replace("rn", "m")


@cache
def _labels() -> re.Pattern[str]:
    pilots = {f"Computer {pilot}" for ruleset in RULESETS.values() for pilot in pilots_for(ruleset)}
    whole = "|".join(map(_shape, ["Computer", *pilots, "Empty seat", "Jet Duel", "The site", "The host"]))
    numbered = "|".join(map(_shape, [DEPARTED, "Departed member"]))
    within = "|".join(re.escape(_shape(each)) for each in ("Computer (", GUEST_MARK, PLAYER_MARK))
    return re.compile(rf"^\(?(?:{whole}|(?:{numbered})[\dlo]*)\)?$|{within}")


@lru_cache(maxsize=4096)
def is_reserved(name: str) -> bool:
    """Whether a name could pass for one of the site's labels, alone or in a list with commas."""
    return any(_labels().search(_shape(part)) for part in {name, *name.split(",")})
