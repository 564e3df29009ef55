"""Tags for a game's setup.html. static/css/design.css has the classes that lay them out."""

from django import template
from django.forms import BoundField

register = template.Library()


@register.inclusion_tag("setup/fields.html")
def fields(*row: BoundField, layout: str = "") -> dict[str, object]:
    """Draw fields side by side, with labels, help and errors: `{% fields form.year form.band %}`.

    Two share a line, unless `layout` has the class "thirds" or "wide-narrow". A lone field fills it.
    """
    return {"fields": row, "layout": layout}


@register.simple_tag
def open_if_used(*folded: BoundField) -> str:
    """Return the `open` attribute for a `<details>` if any of these fields has a value or an error."""
    return " open" * any(field.value() or field.errors for field in folded)
