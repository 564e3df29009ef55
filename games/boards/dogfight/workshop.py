"""The form for setting up one's own raid. Dogfight has no ratings for players to edit."""

from collections.abc import Mapping

from django import forms
from django.core.validators import RegexValidator

from games.boards.contract import Context
from games.boards.dogfight import wording
from games.boards.forms.fields import choice, named, number, tick
from games.boards.forms.setup import SIDES, SetupForm
from rules.core.data import load
from rules.core.faults import Path
from rules.dogfight.board import ROWS, row_name
from rules.dogfight.scenario import (
    FEWEST_FLIGHTS,
    LETTERS,
    MOST_FLIGHTS,
    MOST_HANDICAP,
    Altitude,
    Approach,
    Flight,
    Force,
    Scenario,
    Shape,
    Weakness,
    Weather,
)

HANDLINGS = {"": "Normal", "heavy": "Heavy", "slow": "Slow", "heavy-slow": "Heavy and slow"}
WEAKNESSES = [
    ("", "No"),
    (Weakness.ALWAYS.value, "Yes"),
    (Weakness.AGAINST_FIGHTERS.value, "Against fighters"),
]
APPROACHES = {Approach.ROLL: "Roll a die", Approach.HEAD_ON: "Head-on", Approach.ASTERN: "From astern"}


def _name(label: str, initial: str) -> forms.CharField:
    one_line = RegexValidator(r"[\x00-\x1f\x7f]", "Keep it to one line of plain text.", inverse_match=True)
    return forms.CharField(label=label, initial=initial, max_length=60, validators=[one_line])


def _force_fields(side: str, name: str, aircraft: str, flights: int) -> dict[str, forms.Field]:
    escorts = side == "red"
    sizes = [(str(n), str(n)) for n in range(FEWEST_FLIGHTS, MOST_FLIGHTS + 1)]
    fields: dict[str, forms.Field] = {
        "name": _name("Name", name),
        "flights": choice("Flights", [("0", "None")] * escorts + sizes, str(flights)),
    }
    for letter in LETTERS:
        fields |= {
            f"{letter}_aircraft": _name(f"Flight {letter}", aircraft),
            f"{letter}_shape": choice("Drawn as", named(Shape), Shape.INLINE.value),
            f"{letter}_handling": choice("Handling", HANDLINGS.items(), ""),
            f"{letter}_weak": choice("Weak", WEAKNESSES[:2] if escorts else WEAKNESSES, ""),
        }
    return {f"{side}_{key}": field for key, field in fields.items()}


class DogfightSetupForm(SetupForm):
    bomber = _name("Aircraft", "Blenheim")
    kind = choice("Kind", [(kind, name.capitalize()) for kind, name in wording.BOMBERS.items()], "medium")
    squadrons = choice("Squadrons", [("1", "1"), ("2", "2"), ("3", "3 (heavy bombers)")], "1")
    forward_guns = tick("Forward guns", "For light bombers with two or more fixed guns.")
    altitude = choice("The raid flies at", wording.ALTITUDES.items(), Altitude.MEDIUM.value)
    weather = choice("Weather", wording.WEATHERS.items(), Weather.NONE.value)
    approach = choice("Interceptors come in", APPROACHES.items(), Approach.ROLL.value)
    ceiling = choice("No higher than", [(str(2 * y), f"Row {row_name(y)}") for y in range(ROWS)], "8")
    handicap = number(
        "Handicap", 0, MOST_HANDICAP, initial=1, help_text="Points that the escorts start with."
    )

    @classmethod
    def query_for(cls, scenario: Scenario) -> Mapping[str, str]:
        bombers = scenario.bombers
        query = {
            "bomber": bombers.aircraft,
            "kind": bombers.kind.value,
            "squadrons": str(bombers.squadrons),
            "forward_guns": "on" * bombers.forward_guns,
            "altitude": scenario.altitude.value,
            "weather": scenario.weather.value,
            "approach": scenario.approach.value,
            "ceiling": str(scenario.ceiling // 2 * 2),
            "handicap": str(scenario.handicap),
        }
        for side, force in zip(SIDES, (scenario.interceptors, scenario.escorts), strict=True):
            query |= {f"{side}_name": force.name, f"{side}_flights": str(len(force.flights))}
            for letter, flight in zip(LETTERS, force.flights, strict=False):
                handling = "-".join(["heavy"] * flight.heavy + ["slow"] * flight.slow)
                query |= {
                    f"{side}_{letter}_aircraft": flight.aircraft,
                    f"{side}_{letter}_shape": flight.shape.value,
                    f"{side}_{letter}_handling": handling,
                    f"{side}_{letter}_weak": "" if flight.weak is Weakness.NEVER else flight.weak.value,
                }
        return {name: value for name, value in query.items() if value}

    def field_at(self, path: Path) -> str:
        return {"interceptors": "blue_flights", "escorts": "red_flights"}.get(str(path[0]), str(path[-1]))

    def scenario(self) -> Scenario:
        given = self.cleaned_data
        interceptors, escorts = map(self._force, SIDES)
        return load(
            self.stored(title=f"{interceptors.flights[0].aircraft[:28]} v {given['bomber'][:28]}")
            | {name: given[name] for name in ("altitude", "weather", "approach", "handicap")}
            | {
                "ceiling": self.editing.ceiling if self.keeps("ceiling") else int(given["ceiling"]),
                "bombers": {
                    "aircraft": given["bomber"],
                    "kind": given["kind"],
                    "squadrons": int(given["squadrons"]),
                    "forward_guns": given["forward_guns"],
                },
                "interceptors": interceptors,
                "escorts": escorts,
            },
            Scenario,
        )

    def preview(self, side: int) -> Context:
        parts = ("aircraft", "shape", "handling", "weak")
        return {"flights": [[self[f"{SIDES[side]}_{letter}_{part}"] for part in parts] for letter in LETTERS]}

    def _force(self, side: str) -> Force:
        given = self.cleaned_data
        flights = tuple(
            Flight(
                aircraft=given[f"{side}_{letter}_aircraft"],
                shape=Shape(given[f"{side}_{letter}_shape"]),
                heavy="heavy" in given[f"{side}_{letter}_handling"],
                slow="slow" in given[f"{side}_{letter}_handling"],
                weak=Weakness(given[f"{side}_{letter}_weak"] or Weakness.NEVER),
            )
            for letter in LETTERS[: int(given[f"{side}_flights"])]
        )
        return Force(name=given[f"{side}_name"], flights=flights)


DogfightSetupForm.base_fields |= _force_fields("blue", "Luftwaffe", "Bf 109", 3)
DogfightSetupForm.base_fields |= _force_fields("red", "Royal Air Force", "Spitfire", 2)
