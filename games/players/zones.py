"""Time zones, and the one way that the site writes a time."""

from datetime import datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import dateformat, timezone

zone_names = cache(available_timezones)


def zone_named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name and name in zone_names() else None


def local_time(when: datetime, zone: tzinfo | None = None) -> str:
    """Write a time like "Sat 4 Jul 2026, 19:30 BST", in the visitor's zone unless another is given."""
    local = timezone.localtime(when, zone)
    label = local.tzname() or ""
    # Many zones have no abbreviation, only an offset such as "+0545".
    if not label.isalpha():
        label = f"UTC{label[:3]}:{label[3:]}".removesuffix(":")
    return f"{dateformat.format(local, 'D j M Y, H:i')} {label}"
