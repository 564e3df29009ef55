import math

import pytest
from django import forms

from games.play.clocks.form_field import ClockField
from games.play.clocks.time_controls import Correspondence, Live, describe, in_words, load_control
from rules.core.data import dump


class Terms(forms.Form):
    clock = ClockField()


@pytest.mark.parametrize(
    ("value", "control", "words"),
    [
        ("", None, "Untimed"),
        ("600+15", Live(600, 15), "10 min + 15 s a move"),
        ("3d", Correspondence(3), "3 days a move"),
    ],
)
def test_a_preset_is_chosen_described_stored_and_shown_again(value, control, words):
    form = Terms({"clock": value}, initial={"clock": control})
    assert (form.is_valid(), form.cleaned_data["clock"], form.has_changed()) == (True, control, False)
    assert (describe(control), load_control(dump(control))) == (words, control)
    assert f'value="{value}" selected>{words}<' in str(Terms(initial={"clock": control}))


def test_only_presets_are_accepted():
    assert not Terms({"clock": "1+0"}).is_valid()


def test_a_required_clock_cannot_be_untimed():
    with pytest.raises(forms.ValidationError):
        ClockField(required=True).clean("")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(-3, "0 seconds"), (61.9, "1 minute 1 second"), (86_459, "1 day"), (183_700, "2 days 3 hours")],
)
def test_a_span_is_rounded_down_to_two_units(seconds, words):
    assert in_words(seconds) == words


def test_a_rounding_error_does_not_take_a_minute_off_a_span():
    assert in_words(math.nextafter(10.5 * 3600, 0)) == "10 hours 30 minutes"
