"""Where a scenario's jets start: the form that places them, and how they stay put when the set-up changes."""

from copy import deepcopy
from typing import Any

from django import forms
from django.utils.functional import cached_property
from msgspec.structs import replace

from games.boards.contract.workshop import PlacesForm
from games.boards.drawing import hexmap
from rules.core.contract import Json
from rules.core.dice import SeededDice
from rules.core.faults import Path
from rules.jet_duel.board import BOARD, INSIDE_THE_EDGE, format_hex, parse_hex
from rules.jet_duel.scenario import Band, Placement, Scenario
from rules.jet_duel.setup import deploy
from rules.jet_duel.units import Altitude, format_altitude, parse_altitude

HEADINGS = tuple(f"{hour} o’clock" for hour in (1, 3, 5, 7, 9, 11))


class JetPlacesForm(PlacesForm):
    by_dice = forms.BooleanField(required=False, label="Forget these places, and deploy the jets by dice")
    clouds = forms.CharField(required=False, max_length=4000, label="Hexes with cloud")

    def __init__(self, scenario: Scenario, data: Any) -> None:
        super().__init__(scenario, data)
        self.initial["clouds"] = " ".join(scenario.clouds)
        self.jets = deploy(scenario, SeededDice(0), []).jets
        self.is_placed = bool(scenario.flights[0].placements)
        if scenario.band is not Band.LOW:
            del self.fields["clouds"]
        heights = [format_altitude(Altitude(step)) for step in range(scenario.roof, scenario.floor - 1, -1)]
        for jet in self.jets:
            fields: dict[str, forms.Field] = {
                "hex": forms.CharField(max_length=6, initial=format_hex(jet.hex)),
                "altitude": forms.ChoiceField(
                    choices=[(h, h) for h in heights], initial=format_altitude(jet.altitude)
                ),
                "heading": forms.TypedChoiceField(
                    choices=list(enumerate(HEADINGS)), coerce=int, initial=jet.heading
                ),
            }
            for name, field in fields.items():
                field.label = field.widget.attrs["aria-label"] = f"{jet.id}’s {name}"
                self.fields[f"{name}_{jet.id}"] = field

    @cached_property
    def chart(self) -> dict[str, object]:
        centres = {format_hex(place): hexmap.centre(place) for place in BOARD}
        bounds = hexmap.bounds(list(centres.values()), 32)
        return {"centres": centres, "bounds": bounds, "edge": hexmap.outline(BOARD)}

    def rows(self) -> list[tuple[Any, list[forms.BoundField]]]:
        return [
            (jet, [self[f"{name}_{jet.id}"] for name in ("hex", "altitude", "heading")]) for jet in self.jets
        ]

    def field_at(self, path: Path) -> str:
        match path:
            case "flights", side, "placements", int(index), name:
                return f"{name}_{self._ids(side)[index]}"
        return str(path[0])

    def applied_to(self, data: Json) -> Json:
        """Return the scenario's data with the form's places and clouds.

        If the dice deploy the jets, they go on doing so until the player moves a jet.
        """
        data, chosen = deepcopy(data), self.cleaned_data
        if "clouds" in self.changed_data:
            data["clouds"] = list(dict.fromkeys(chosen["clouds"].upper().replace(",", " ").split()))
            if data["clouds"]:
                data |= {"weather": "cloudy", "low_cloud": "patchy"}
        if not set(self.changed_data) - {"clouds"}:
            return data
        for side, flight in enumerate(data["flights"]):
            ids = [] if chosen["by_dice"] else self._ids(side)
            before = flight["placements"] or [{}] * len(ids)
            flight["placements"] = [
                {
                    **old,
                    "hex": chosen[f"hex_{n}"].upper(),
                    "altitude": chosen[f"altitude_{n}"],
                    "heading": chosen[f"heading_{n}"],
                }
                for n, old in zip(ids, before, strict=False)
            ]
        return data

    def _ids(self, side: object) -> list[int]:
        return [jet.id for jet in self.jets if jet.side == side]


def with_places_of(old: Scenario, new: Scenario) -> Scenario:
    """Place the new scenario's jets as the old one did, at the same height above the lowest level.

    A jet that has joined a flight starts behind one of the first pair.
    """
    if not old.flights[0].placements:
        return new
    taken = {parse_hex(start.hex) for flight in old.flights for start in flight.placements}

    def raised(start: Placement) -> Placement:
        altitude = Altitude(parse_altitude(start.altitude) + new.floor - old.floor)
        return replace(start, altitude=format_altitude(altitude))

    def behind(start: Placement) -> Placement:
        near = (
            parse_hex(start.hex).toward(start.heading + direction, hexes)
            for hexes in range(2, 12)
            for direction in (3, 4, 2, 5, 1, 0)
        )
        taken.add(free := next(place for place in near if place in INSIDE_THE_EDGE and place not in taken))
        return replace(start, hex=format_hex(free))

    flights = []
    for before, flight in zip(old.flights, new.flights, strict=True):
        kept = [raised(start) for start in before.placements[: len(flight.pilots)]]
        joined = [behind(start) for start in kept[: len(flight.pilots) - len(kept)]]
        flights.append(replace(flight, placements=(*kept, *joined)))
    return replace(new, flights=tuple(flights))
