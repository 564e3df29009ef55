"""Takes the aids, which are shot, risk and the notes that tell of them, out of any game's choices."""

from collections.abc import Hashable
from dataclasses import fields, is_dataclass, replace
from typing import Any, cast

from msgspec import Struct, structs

from games.boards.contract.choices import Choices, Odds, Offer
from games.boards.previews import Note


def without_aids(choices: Choices) -> Choices:
    """Return the same decision with no `odds` in any offer or view, and no note that is marked as an aid."""
    plain_words = [{pick.word for pick in group.picks if pick.plain} for group in choices.groups]
    tree = {
        before: _plain_offers(offers, plain_words[before.count("/") + 1 if before else 0])
        for before, offers in choices.tree.items()
    }
    groups = [replace(group, note="") if group.aid else group for group in choices.groups]
    plain = replace(choices, groups=groups, tree=tree, _previews={})
    for template, view, keys in choices.previews:
        plain_view: Hashable = _plain_view(view)
        for key in keys.split("|"):
            plain.show(tuple(key.split("/")), template, plain_view)
    return plain


def _plain_offers(offers: dict[str, Offer], plain_words: set[str]) -> dict[str, Offer]:
    """Return a group's offers without their odds. If a plain pick is legal, it becomes the preferred one."""
    usual = next((word for word, offer in offers.items() if word in plain_words and "why" not in offer), None)
    aids = ("odds",) if usual is None else ("odds", "preferred")
    kept = {word: {key: it for key, it in offer.items() if key not in aids} for word, offer in offers.items()}
    if usual is not None:
        kept[usual]["preferred"] = True
    return cast(dict[str, Offer], kept)


def _plain_view(view: Any) -> Any:
    """Return a view without its aids, at any depth of tuples, named tuples, structs and dataclasses."""
    if isinstance(view, Odds):
        return None
    if isinstance(view, Struct):
        return structs.replace(view, **_plain_fields(view, view.__struct_fields__))
    if is_dataclass(view) and not isinstance(view, type):
        return replace(view, **_plain_fields(view, tuple(field.name for field in fields(view))))
    if hasattr(view, "_fields"):
        return view._replace(**_plain_fields(view, view._fields))
    if isinstance(view, tuple):
        return tuple(_plain_view(each) for each in view if not (isinstance(each, Note) and each.aid))
    return view


def _plain_fields(view: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: None if name == "odds" else _plain_view(getattr(view, name)) for name in names}
