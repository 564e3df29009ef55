"""How a scenario's aircraft differ from the hangar's, so that nobody flies against ratings unseen."""

from dataclasses import dataclass

from games.boards.contract.workshop import Kind
from games.boards.forms.ratings import ratings_of
from games.workshop.designs import flown_in
from games.workshop.scenarios.files import slots
from rules.core.contract import Json


@dataclass(frozen=True)
class Altered:
    name: str
    ratings: dict[str, str]
    """Every rating as text, by its label."""
    original: Json | None
    """The hangar's aircraft with the same slug. An uploaded record may have none."""
    changes: list[tuple[str, str, str]]
    """Each rating that differs: its label, its value here, and the original's."""


def alteration(kind: Kind, aircraft: Json) -> Altered | None:
    """Compare an aircraft with its original. Return None if it has the same name and the same ratings."""
    original = kind.original(aircraft["slug"]) if aircraft["slug"] in kind.stock() else None
    if aircraft == original:
        return None
    ratings, usual = ratings_of(kind, aircraft), ratings_of(kind, original) if original else {}
    changes = [(label, ratings[label], was) for label, was in usual.items() if ratings[label] != was]
    if original and not changes and aircraft["name"] == original["name"]:
        return None
    return Altered(aircraft["name"], ratings, original, changes)


def altered_in(ruleset: str, data: Json) -> list[tuple[int, Altered]]:
    """List the altered types of a scenario with their sides, once for each side that flies them."""
    found: list[tuple[int, Altered]] = []
    if kind := flown_in(ruleset):
        for path, slot in slots(ruleset, data):
            side, altered = int(path[1]), alteration(kind, slot[kind.place])
            if altered and (side, altered) not in found:
                found.append((side, altered))
    return found
