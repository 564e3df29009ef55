"""Choosing a time control in a form."""

from typing import Any

from django import forms

from games.play.clocks.time_controls import MINUTE, Correspondence, Live, TimeControl, describe

LIVE_PRESETS = (Live(5 * MINUTE, 10), Live(10 * MINUTE, 15), Live(20 * MINUTE, 20), Live(45 * MINUTE, 30))
CORRESPONDENCE_PRESETS = (Correspondence(1), Correspondence(3), Correspondence(7), Correspondence(14))


def _key(control: TimeControl) -> str:
    """As "600+15", in seconds, or "3d"."""
    return f"{control.bank}+{control.increment}" if isinstance(control, Live) else f"{control.days}d"


_PRESETS: dict[str, TimeControl] = {_key(each): each for each in LIVE_PRESETS + CORRESPONDENCE_PRESETS}


class ClockField(forms.ChoiceField):
    """Its initial and cleaned values are a `TimeControl`, or None for untimed, which `required` bars."""

    def __init__(self, *, required: bool = False, label: str = "Clock", **options: Any) -> None:
        choices: list[tuple[str, Any]] = [
            ("Live", [(_key(each), describe(each)) for each in LIVE_PRESETS]),
            ("Correspondence", [(_key(each), describe(each)) for each in CORRESPONDENCE_PRESETS]),
        ]
        if not required:
            choices.insert(0, ("", describe(None)))
        super().__init__(choices=choices, required=required, label=label, **options)

    def prepare_value(self, value: Any) -> Any:
        return _key(value) if isinstance(value, TimeControl) else value

    def clean(self, value: Any) -> TimeControl | None:
        return _PRESETS.get(super().clean(self.prepare_value(value)))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)
