"""What players can make in MiG Alley Ace: control cards, and fights of up to six aircraft a side."""

import re
from collections.abc import Mapping
from itertools import pairwise, zip_longest
from typing import Any, get_args

from django import forms

from games.boards.contract import Context
from games.boards.contract.workshop import Kind, Workshop
from games.boards.forms.fields import TypeChoice, choice, named, number, side_name, tick
from games.boards.forms.setup import SIDES, SetupForm
from rules.core.contract import Json
from rules.core.faults import Path
from rules.core.hexes import COMPASS
from rules.mig_alley_ace import catalogue
from rules.mig_alley_ace.cards import TOP_SPEED, Card
from rules.mig_alley_ace.scenario import (
    LEAST_MAP,
    LONGEST_MAP,
    MOST_AIRCRAFT,
    MOST_TURNS,
    Ground,
    Load,
    Quality,
    Scenario,
)

SLOTS = range(1, MOST_AIRCRAFT + 1)
DETAILS = ("load", "altitude", "speed", "at", "facing")
POINTS = ("turns", "kill", "departure", "bombs")
USUAL_ALTITUDE, USUAL_SPEED = 3, 6
USUAL_VICTORY = catalogue.reconstructions()["victory"]

OPENINGS = {
    "head-on": ("Head-on", (4, 13, "NE"), (16, 7, "SW")),
    "blue-behind": ("Blue behind Red", (4, 13, "NE"), (10, 10, "NE")),
    "red-behind": ("Red behind Blue", (10, 10, "NE"), (4, 13, "NE")),
    "crossing": ("Crossing", (4, 13, "NE"), (16, 13, "NW")),
}
"""Each opening's label, and each side's first column, row and facing. Others line up to the south."""
AS_PLACED = "placed"

CARDS = Kind(
    "card",
    "MiG Alley Ace’s cards",
    "mig-alley-ace",
    Card,
    catalogue.cards,
    "reconstructed",
    place="card",
    may_be_blank=("loss", "loss_from", "armament"),
)
WORKSHOP = Workshop([CARDS])


class PlaceField(forms.CharField):
    def __init__(self, label: str, help_text: str = "") -> None:
        super().__init__(label=label, help_text=help_text, required=False, max_length=12)

    def clean(self, value: Any) -> list[int] | None:
        if not (text := super().clean(value)):
            return None
        found = re.fullmatch(r"([0-9]+)[\s,]+([0-9]+)", text)
        if not found or not all(1 <= int(line) <= LONGEST_MAP for line in found.groups()):
            raise forms.ValidationError(f"Give a column and a row from 1 to {LONGEST_MAP}, such as 8, 12.")
        return [int(line) for line in found.groups()]


def _side_fields(side: str, usual: str) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {
        f"{side}_name": side_name("Left blank, it is that of its first aircraft."),
        f"{side}_controller": tick("Controller", "Helps with the initiative and with spotting."),
        f"{side}_unpaired": tick("No wingmen", "Otherwise neighbours of one type share what they spot."),
        f"{side}_target": PlaceField("Target for its bombs", "Column and row, such as 20, 9."),
    }
    for slot in SLOTS:
        initial, none = usual if slot <= 2 else "", [("", "None")] if slot > 1 else []
        one = {
            "card": TypeChoice(f"Aircraft {slot}", catalogue.cards(), initial, first=none),
            "pilot": choice(f"Pilot {slot}", named(Quality), Quality.AVERAGE.value),
            "load": choice("Load", [("", "None"), *named(Load)], ""),
            "altitude": number("Altitude", 0, 9, required=False),
            "speed": number("Speed", 1, TOP_SPEED, required=False),
            "at": PlaceField("Column, row"),
            "facing": choice("Heading", [("", "As the opening"), *zip(COMPASS, COMPASS, strict=True)], ""),
        }
        fields |= {f"{side}{slot}_{name}": field for name, field in one.items()}
    return fields


class MigAlleyAceSetupForm(SetupForm):
    opening = choice(
        "Opening",
        [*((slug, each[0]) for slug, each in OPENINGS.items()), (AS_PLACED, "As each aircraft is placed")],
        "head-on",
    )
    ground = choice("Scenery", named(get_args(Ground)), "hills")
    map = choice("Map", [("endless", "Unbounded"), ("fixed", "Fixed")], "endless")
    columns = number("Columns, if fixed", LEAST_MAP[0], LONGEST_MAP, initial=24)
    rows = number("Rows, if fixed", LEAST_MAP[0], LONGEST_MAP, initial=20)
    spotting = tick("Spotting", "An aircraft can fire only at what it has spotted.")
    turns = number("Turns", 1, MOST_TURNS, initial=USUAL_VICTORY["turns"])
    kill = number("For a kill", 0, 9, initial=USUAL_VICTORY["kill"])
    departure = number("For an enemy leaving", 0, 9, initial=USUAL_VICTORY["departure"])
    bombs = number("For bombs on target", 0, 9, initial=USUAL_VICTORY["bombs"])

    def offer_altered(self, scenario: Scenario) -> None:
        flown = [entry.card for _, entry in scenario.roster]
        for side, stored in zip(SIDES, scenario.sides, strict=True):
            for slot, entry in zip_longest(SLOTS, stored.aircraft):
                self.menu(f"{side}{slot}_card").offer_altered(entry and entry.card, flown)

    @classmethod
    def query_for(cls, scenario: Scenario) -> Mapping[str, str]:
        query: dict[str, object] = {name: getattr(scenario.victory, name) for name in POINTS}
        query |= {"opening": AS_PLACED, "ground": scenario.ground, "spotting": scenario.spotting and "on"}
        if scenario.map:
            query |= {"map": "fixed", "columns": scenario.map.columns, "rows": scenario.map.rows}
        for name, side in zip(SIDES, scenario.sides, strict=True):
            query[f"{name}_name"] = side.name
            query[f"{name}_controller"] = side.controller and "on"
            query[f"{name}_unpaired"] = not any(entry.wingman for entry in side.aircraft) and "on"
            query[f"{name}_target"] = side.target and "{},{}".format(*side.target)
            query[f"{name}2_card"] = ""
            for slot, entry in enumerate(side.aircraft, 1):
                query |= {f"{name}{slot}_{field}": getattr(entry, field) for field in ("pilot", *DETAILS)}
                query |= {
                    f"{name}{slot}_card": entry.card.slug,
                    f"{name}{slot}_at": "{},{}".format(*entry.at),
                }
        return {name: str(value) for name, value in query.items() if value is not None and value is not False}

    def field_at(self, path: Path) -> str:
        match path:
            case "sides", int(index), "aircraft", int(position), name:
                return f"{SIDES[index]}{self._slots_filled(SIDES[index])[position]}_{name}"
            case "sides", int(index), name:
                return f"{SIDES[index]}_{name}"
        return super().field_at(path)

    def scenario(self) -> Scenario:
        data, before = self.cleaned_data, 0
        sides: list[Json] = []
        for index, name in enumerate(SIDES):
            entries = {slot: self._entry(index, slot) for slot in self._slots_filled(name)}
            numbers = {slot: number for number, slot in enumerate(entries, before + 1)}
            for slot, wingman in self._wingmen(index, entries).items():
                entries[slot]["wingman"] = numbers[wingman]
            before += len(entries)
            sides.append(
                {
                    "name": data[f"{name}_name"] or entries[1]["card"].name,
                    "aircraft": list(entries.values()),
                    "controller": data[f"{name}_controller"],
                    "target": data[f"{name}_target"],
                }
            )
        return catalogue.scenario_from(
            self.stored(title=" v ".join(side["aircraft"][0]["card"].name for side in sides))
            | {
                "ground": data["ground"],
                "spotting": data["spotting"],
                "map": {"columns": data["columns"], "rows": data["rows"]} if data["map"] == "fixed" else None,
                "victory": {name: data[name] for name in POINTS},
                "sides": sides,
            }
        )

    def _slots_filled(self, side: str) -> list[int]:
        return [slot for slot in SLOTS if self.cleaned_data[f"{side}{slot}_card"]]

    def _entry(self, index: int, slot: int) -> Json:
        data, prefix = self.cleaned_data, f"{SIDES[index]}{slot}"
        column, row, facing = OPENINGS.get(data["opening"], OPENINGS["head-on"])[1:][index]
        given = {name: data[f"{prefix}_{name}"] for name in ("pilot", *DETAILS)}
        if data["opening"] != AS_PLACED:
            # Choosing an opening for a stored scenario moves whichever aircraft were not moved by hand.
            given |= {name: None for name in ("at", "facing") if self.keeps(f"{prefix}_{name}")}
        card = self.menu(f"{prefix}_card").types[data[f"{prefix}_card"]]
        return {
            "card": card,
            "at": [column, row + self._slots_filled(SIDES[index]).index(slot)],
            "facing": facing,
            "altitude": min(USUAL_ALTITUDE, card.ceiling),
            "speed": min(USUAL_SPEED, card.max_load if given["load"] else card.max_level),
        } | {name: value for name, value in given.items() if value not in (None, "")}

    def _wingmen(self, index: int, entries: Mapping[int, Json]) -> dict[int, int]:
        """Return the slot of each aircraft's partner, by slot. Each pair is listed once.

        A stored pair stays if both aircraft are still of one type. Neighbours of one type that have no
        partner are paired, unless they come unchanged from the stored scenario.
        """
        side, pairs = SIDES[index], dict[int, int]()
        if self.cleaned_data[f"{side}_unpaired"]:
            return pairs

        def alike(one: int, other: int) -> bool:
            return one in entries and other in entries and entries[one]["card"] == entries[other]["card"]

        if self.editing:
            before = index * len(self.editing.sides[0].aircraft)
            for slot, entry in enumerate(self.editing.sides[index].aircraft, 1):
                if entry.wingman and alike(slot, entry.wingman - before):
                    pairs[slot] = entry.wingman - before
        for lead, slot in pairwise(entries):
            is_new = not self.keeps(f"{side}_unpaired", f"{side}{lead}_card", f"{side}{slot}_card")
            if is_new and alike(lead, slot) and not {lead, slot} & {*pairs, *pairs.values()}:
                pairs[slot] = lead
        return pairs

    def preview(self, side: int) -> Context:
        return {"slots": [self._slot(f"{SIDES[side]}{slot}") for slot in SLOTS]}

    def _slot(self, prefix: str) -> Context:
        fields = {name: self[f"{prefix}_{name}"] for name in ("card", "pilot", *DETAILS)}
        return {**fields, "faulty": any(field.errors for field in fields.values())}


MigAlleyAceSetupForm.base_fields.update(_side_fields("blue", "f-86a-e") | _side_fields("red", "mig-15"))
