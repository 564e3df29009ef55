"""The `each` tag, which is a loop that renders its body once for equal items."""

from django.template import Context, Template
from django.utils.safestring import SafeString

from games.boards.contract.frames import Tag


def drawn(body, items):
    template = Template(f"{{% load boards %}}{{% each item in items %}}{body}|{{% endeach %}}")
    return template.render(Context({"items": items}))


def test_items_that_are_equal_but_print_differently_are_each_drawn():
    assert drawn("{{ item }}", [1, True, 1.0, "1", 1]) == "1|True|1.0|1|1|"


def test_text_is_escaped_even_after_the_same_characters_were_drawn_as_markup():
    assert drawn("{{ item }}", [SafeString("<i>"), "<i>"]) == "<i>|&lt;i&gt;|"


def test_structs_that_differ_in_one_field_are_each_drawn():
    assert drawn("{{ item.note }}", [Tag("Lead", note="fast"), Tag("Lead", note="slow")]) == "fast|slow|"
