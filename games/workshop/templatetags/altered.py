"""Tags that show how a scenario's aircraft differ from the hangar's, so that no rating goes unseen."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html

from games.boards.contract import SIDE_COLOURS
from games.boards.contract.workshop import Kind
from games.boards.forms.ratings import ratings_of
from games.workshop.designs import flown_in
from games.workshop.scenarios.files import slots
from rules.core.contract import Json
from rules.core.data import dump

register = template.Library()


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
    """Return how an aircraft differs from the hangar's, or None if it has the same name and ratings."""
    original = kind.original(aircraft["slug"]) if aircraft["slug"] in kind.stock() else None
    if aircraft == original:
        return None
    ratings, usual = ratings_of(kind, aircraft), ratings_of(kind, original) if original else {}
    changes = [(label, ratings[label], was) for label, was in usual.items() if ratings[label] != was]
    if original and not changes and aircraft["name"] == original["name"]:
        return None
    return Altered(aircraft["name"], ratings, original, changes)


@register.simple_tag
def aircraft_name(ruleset: str, aircraft: Any) -> str:
    """Return an aircraft's name as HTML. It links to the hangar only if the aircraft is unaltered."""
    kind = flown_in(ruleset)
    if kind is None or alteration(kind, dump(aircraft)):
        return format_html("<bdi>{}</bdi>", aircraft.name)
    hangar = reverse("reference:hangar", args=[ruleset])
    return format_html('<a href="{}#{}">{}</a>', hangar, aircraft.slug, aircraft.name)


@register.inclusion_tag("workshop/altered.html")
def altered_ratings(ruleset: str, scenario: Any) -> dict[str, object]:
    """List a scenario's altered types of aircraft, once for each side that flies them."""
    found: list[tuple[int, Altered]] = []
    if kind := flown_in(ruleset):
        for path, slot in slots(ruleset, dump(scenario)):
            side, altered = int(path[1]), alteration(kind, slot[kind.place])
            if altered and (side, altered) not in found:
                found.append((side, altered))
    return {"ruleset": ruleset, "altered": [(side, SIDE_COLOURS[side], each) for side, each in found]}
