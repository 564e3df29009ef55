"""Our style sheets and scripts use nothing from a list of features that Safari lacks in iOS 16.0."""

import re

import pytest
from django.conf import settings

STATIC = settings.ASSETS / "static"
COMMENT = re.compile(r"/\*.*?\*/|(?<![:\"'`\\])//[^\n]*", re.DOTALL)

# Each feature has the pattern that finds it, and an example of its use.
CSS = {
    "light-dark()": (r"light-dark\(", "a { color: light-dark(red, blue); }"),
    "color-mix()": (r"color-mix\(", "a { color: color-mix(in srgb, red, blue); }"),
    "relative colours": (r"\(from\s", "a { color: rgb(from red r g b / 50%); }"),
    "nesting": (r"^[^@{}\n]+\{[^{}]*\{|&", "a { color: red; b { color: blue; } }"),
    "ranges in media queries": (r"@media[^{]*[<>]", "@media (width <= 760px) {}"),
    "newer at-rules": (r"@(property|scope|starting-style|view-transition)\b", "@property --x {}"),
    "style queries": (r"@container[^{]*style\(", "@container style(--x: 1) {}"),
    "newer selectors": (r":(user-(in)?valid|popover-open|open|dir\(|state\()|::details-content", "a:open {}"),
    "line-height units": (r"\dr?lh\b", "a { height: 2lh; }"),
    "anchor positioning": (r"anchor-name|position-anchor|position-area", "a { anchor-name: --a; }"),
    "field-sizing": (r"field-sizing", "a { field-sizing: content; }"),
}
JS = {
    "checkVisibility()": (r"\.checkVisibility\(", "form.checkVisibility()"),
    "lookbehind": (r"\(\?<[=!]", "/(?<=a)b/"),
    "static blocks": (r"\bstatic\s*\{", "class A { static {} }"),
    "import attributes": (r"^import .* (with|assert) \{", 'import a from "./a.json" with { type: "json" };'),
    "groupBy()": (r"\b(Object|Map)\.groupBy\(", "Object.groupBy(a, b)"),
    "newer promises": (r"Promise\.(withResolvers|try)\(|Array\.fromAsync\(", "Promise.withResolvers()"),
    "set operations": (r"\.(union|intersection|difference|isSubsetOf|isDisjointFrom)\(", "a.union(b)"),
    "iterator helpers": (
        r"\.(keys|values|entries)\(\)\s*\.(map|filter|find|some|every|reduce|forEach|flatMap|take|toArray)\(",
        "a.values().map(b)",
    ),
    "newer URL methods": (r"URL\.(canParse|parse)\(|searchParams\.size", "URL.canParse(a)"),
    "AbortSignal.any()": (r"AbortSignal\.any\(", "AbortSignal.any(a)"),
    "requestIdleCallback()": (r"requestIdleCallback\(", "requestIdleCallback(a)"),
    "popovers": (r"(show|hide|toggle)Popover\(", "a.showPopover()"),
    "view transitions": (r"startViewTransition\(", "document.startViewTransition(a)"),
    "constructed style sheets": (r"new CSSStyleSheet|adoptedStyleSheets", "new CSSStyleSheet()"),
    "OffscreenCanvas": (r"OffscreenCanvas", "new OffscreenCanvas(1, 1)"),
    "the typed object model": (r"computedStyleMap|attributeStyleMap", "a.computedStyleMap()"),
    "scrollend": (r"\bscrollend\b", 'a.addEventListener("scrollend", b)'),
}
FEATURES = [
    pytest.param(suffix, pattern, example, id=name)
    for suffix, features in (("css", CSS), ("js", JS))
    for name, (pattern, example) in features.items()
]


def sources(suffix):
    return {path.name: COMMENT.sub("", path.read_text("utf-8")) for path in STATIC.rglob(f"*.{suffix}")}


@pytest.mark.parametrize(("suffix", "pattern", "example"), FEATURES)
def test_no_file_uses_a_feature_that_ios_16_lacks(suffix, pattern, example):
    assert re.search(pattern, example, re.MULTILINE)
    assert [name for name, text in sources(suffix).items() if re.search(pattern, text, re.MULTILINE)] == []


@pytest.mark.parametrize("name", ["user-select", "backdrop-filter", "mask", "mask-image", "text-size-adjust"])
def test_a_property_that_older_browsers_know_by_a_prefix_is_written_both_ways(name):
    rules = [rule for text in sources("css").values() for rule in re.findall(r"\{[^{}]*\}", text)]
    unprefixed = [rule for rule in rules if re.search(rf"(?<![\w-]){name}:", rule)]
    assert [rule for rule in unprefixed if f"-webkit-{name}:" not in rule] == []


def test_htmx_is_told_not_to_construct_a_style_sheet(client, db):
    assert '"includeIndicatorCSS": false' in client.get("/").text
