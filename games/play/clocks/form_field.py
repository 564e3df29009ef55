"""The form field for choosing a time control, and the presets that it offers."""

from typing import Any

from django import forms

from games.play.clocks.time_controls import MINUTE, Correspondence, Live, TimeControl, describe

PRESETS: dict[str, list[TimeControl]] = {
    "Live": [Live(5 * MINUTE, 10), Live(10 * MINUTE, 15), Live(20 * MINUTE, 20), Live(45 * MINUTE, 30)],
    "Correspondence": [Correspondence(1), Correspondence(3), Correspondence(7), Correspondence(14)],
}
_BY_VALUE = {each.form_value: each for group in PRESETS.values() for each in group}


class ClockField(forms.ChoiceField):
    """A menu whose value is a `TimeControl`. Unless the field is `required`, it offers None for untimed."""

    def __init__(self, *, required: bool = False, label: str = "Clock", **options: Any) -> None:
        choices: list[tuple[str, Any]] = [
            (title, [(each.form_value, str(each)) for each in group]) for title, group in PRESETS.items()
        ]
        if not required:
            choices.insert(0, ("", describe(None)))
        super().__init__(choices=choices, required=required, label=label, **options)

    def prepare_value(self, value: Any) -> Any:
        return value.form_value if isinstance(value, TimeControl) else value

    def clean(self, value: Any) -> TimeControl | None:
        return _BY_VALUE.get(super().clean(self.prepare_value(value)))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)
