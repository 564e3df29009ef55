"""Tags and filters for the table's templates."""

from collections.abc import Hashable, Iterable
from html import escape
from itertools import starmap
from sys import getsizeof
from typing import Any

from django import template
from django.template.base import FilterExpression, Parser, Token
from django.utils.safestring import SafeString
from msgspec import msgpack

from games.boards.contract import Choices, rule_url
from games.boards.contract.frames import Tag
from games.boards.drawing.aircraft import address
from games.boards.rendering import INDENTATION, fragment, template_for
from games.caches import ByteCache

_rendered: ByteCache[str] = ByteCache(megabytes=32)
_pack = msgpack.Encoder(enc_hook=lambda other: msgpack.Ext(0, repr(other).encode())).encode
"""Turns plain data into a key, several times as quickly as `repr` does."""

register = template.Library()
register.simple_tag(rule_url, name="rule_url")
register.simple_tag(address, name="aircraft")
register.filter("part", template_for)


class Memo(template.Node):
    def __init__(self, nodelist: template.NodeList, inputs: list[FilterExpression]) -> None:
        self.nodelist, self.inputs = nodelist, inputs

    def render(self, context: template.Context) -> str:
        inputs = repr([each.resolve(context) for each in self.inputs])
        if (text := _rendered.get((self, inputs))) is None:
            text = self.nodelist.render(context)
            _rendered.put((self, inputs), text, getsizeof(inputs) + getsizeof(text))
        return text


@register.tag
def memo(parser: Parser, token: Token) -> Memo:
    """`{% memo a b %}…{% endmemo %}` renders its block once for equal inputs.

    The inputs must be plain data, and must include all that the block uses. Most of a frame is the same as
    in the last one, and Django's own `{% cache %}` costs more than such a block does.
    """
    inputs = [parser.compile_filter(each) for each in token.split_contents()[1:]]
    nodelist = parser.parse(("endmemo",))
    parser.delete_first_token()
    return Memo(nodelist, inputs)


class Each(template.Node):
    def __init__(self, nodelist: template.NodeList, names: list[str], items: FilterExpression) -> None:
        self.nodelist, self.names, self.items = nodelist, names, items

    def render(self, context: template.Context) -> str:
        return "".join([self._drawn(item, context) for item in self.items.resolve(context)])

    def _drawn(self, item: Any, context: template.Context) -> str:
        # The cache's key includes the template, because a game's own may override blocks in the loop.
        key = self, context.template, _pack(item)
        if (text := _rendered.get(key)) is None:
            with context.push(dict(zip(self.names, item if len(self.names) > 1 else [item], strict=True))):
                text = INDENTATION.sub("", self.nodelist.render(context))
            _rendered.put(key, text, getsizeof(key[2]) + getsizeof(text))
        return text


@register.tag
def each(parser: Parser, token: Token) -> Each:
    """`{% each a b in items %}…{% endeach %}` is a loop whose body is rendered once for equal items.

    The body may use nothing but its item, and loses its line breaks. This is quicker than `memo` in a `for`.
    """
    _, *names, _, items = token.split_contents()
    nodelist = parser.parse(("endeach",))
    parser.delete_first_token()
    return Each(nodelist, names, parser.compile_filter(items))


@register.filter
def tag_lines(tag: Tag) -> SafeString:
    """Return the lines of a piece's tag. Most tags change at each move, and a template draws them slowly."""
    warning = f" <i>{escape(tag.warning)}</i>" if tag.warning else ""
    height = f"<em>{escape(tag.height)}</em>" if tag.height else ""
    more = ("span", tag.figures), ("q", tag.bearing), ("small", tag.note), ("code", tag.notation)
    rest = "".join([f"<{element}>{escape(text)}</{element}>" for element, text in more if text])
    return SafeString(f"{height}<b>{escape(tag.name)}{warning}</b>{rest}")


@register.simple_tag
def placed_tags(tags: Iterable[tuple[str, str, str, Tag]]) -> SafeString:
    """Return the pieces' whole tags, each from a piece's ID, its level, its classes and its `Tag`."""
    return SafeString("".join(starmap(_placed_tag, tags)))


def _placed_tag(piece: str, level: str, classes: str, tag: Tag) -> str:
    height = f' data-level="{escape(level)}"' if level else ""
    return f'<p data-piece="{escape(piece)}"{height} class="{escape(classes)}">{tag_lines(tag)}</p>'


def _preview(name: str, view: Hashable) -> str:
    if (text := _rendered.get((name, view))) is None:
        text = fragment(name, {"view": view})
        # The size is doubled because the cache also keeps the view, which is about as large as its HTML.
        _rendered.put((name, view), text, 2 * getsizeof(text))
    return text


@register.simple_tag
def previews(choices: Choices) -> SafeString:
    """Render a decision's previews. Each is cached, since there are dozens and most have been seen before."""
    drawn = (
        f'<template data-for="{escape(keys)}">{_preview(name, view)}</template>'
        for name, view, keys in choices.previews
    )
    return SafeString("".join(drawn))
