import pytest

from rules.core.contract import UnreadableAction
from rules.jet_duel.actions import (
    GENTLE_RIGHT,
    LEFT,
    Fire,
    Fly,
    Leave,
    Shot,
    Throttle,
    Vertical,
    Weapon,
    format_action,
    parse_action,
)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("level LRL", Fly(Vertical.LEVEL, "LRL")),
        ("long-dive LRRR gentle-right", Fly(Vertical.LONG_DIVE, "LRRR", GENTLE_RIGHT)),
        ("steep-climb LR left", Fly(Vertical.STEEP_CLIMB, "LR", LEFT)),
        ("level -", Fly(Vertical.LEVEL, "")),
        ("leave", Leave()),
        ("coast", Fire()),
        ("coast guide", Fire(guide=True)),
        ("burner guns 821", Fire(Throttle(burner=True), Shot(Weapon.GUNS, 821))),
        ("brake-3 heat 143", Fire(Throttle(brakes=3), Shot(Weapon.HEAT, 143))),
        ("brake-0.5 radar-pair 821 guide", Fire(Throttle(brakes=0.5), Shot(Weapon.RADAR_PAIR, 821), True)),
    ],
)
def test_an_action_and_its_text_convert_both_ways(text, action):
    assert (parse_action(text), format_action(action)) == (action, text)


def test_case_and_spacing_do_not_matter():
    assert parse_action("  Dive\tlrr  Gentle-Right\n") == Fly(Vertical.DIVE, "LRR", GENTLE_RIGHT)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "level",
        "level LRLRL",
        "level LX",
        "roll LL",
        "brake-0",
        "brake-1.2",
        "coast guns",
        "guns 821",
        "x" * 999,
    ],
    ids=lambda text: text[:12],
)
def test_other_text_is_unreadable_and_the_error_shows_examples(text):
    with pytest.raises(UnreadableAction, match="dive LRR gentle-right") as raised:
        parse_action(text)
    assert len(str(raised.value)) < 250
