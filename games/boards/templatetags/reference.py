"""Tags for the chapters of a rules reference."""

from collections.abc import Sequence

from django import template

from games.boards.contract.reference import BASES

register = template.Library()


@register.inclusion_tag("reference/basis_key.html")
def basis_key(bases: str | Sequence[str]) -> dict[str, object]:
    """Draw the key to the marks on values: `{% basis_key "stated estimated" %}`."""
    names = bases.split() if isinstance(bases, str) else bases
    return {"bases": [(name, BASES[name]) for name in names]}
