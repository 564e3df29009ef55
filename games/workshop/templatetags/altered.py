"""Tags with which a briefing shows the ratings that are really flown."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html

from games.boards.contract import SIDE_COLOURS
from games.workshop.designs import flown_in
from games.workshop.scenarios.altered import alteration, altered_in
from rules.core.data import dump

register = template.Library()


@register.simple_tag
def aircraft_name(ruleset: str, aircraft: Any) -> str:
    """Link an aircraft's name to the hangar, but only if the hangar has its true ratings."""
    kind = flown_in(ruleset)
    if kind is None or alteration(kind, dump(aircraft)):
        return format_html("<bdi>{}</bdi>", aircraft.name)
    hangar = reverse("reference:hangar", args=[ruleset])
    return format_html('<a href="{}#{}">{}</a>', hangar, aircraft.slug, aircraft.name)


@register.inclusion_tag("workshop/altered.html")
def altered_ratings(ruleset: str, scenario: Any) -> dict[str, object]:
    found = altered_in(ruleset, dump(scenario))
    return {"ruleset": ruleset, "altered": [(side, SIDE_COLOURS[side], each) for side, each in found]}
