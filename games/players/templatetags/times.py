from datetime import datetime

from django import template

from games.players import zones

register = template.Library()


@register.filter
def local_time(when: datetime | None) -> str:
    """Write a time as plain text, in the visitor's zone."""
    return zones.local_time(when) if when else ""
