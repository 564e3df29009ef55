"""The form for setting up one's own fight. People bookmark its URLs, so keep its field names and values."""

from collections.abc import Mapping

from django import forms
from msgspec.structs import replace

from games.boards.contract import SIDE_COLOURS, Context
from games.boards.forms.fields import TypeChoice, choice, named, number, tick
from games.boards.forms.setup import SIDES, SetupForm
from games.boards.jet_duel.reference.hangar import RATINGS
from games.boards.jet_duel.workshop.kinds import LOADS
from games.boards.jet_duel.workshop.places import with_places_of
from rules.core.contract import Json
from rules.core.data import load
from rules.jet_duel import catalogue
from rules.jet_duel.aircraft import Aircraft, Basis, Guns, Load
from rules.jet_duel.handicap import handicaps
from rules.jet_duel.scenario import Band, Flight, Scenario, Skill, Terrain

LEADERS = (141, 821)
BEST_FIRST = (Skill.VETERAN, Skill.EXPERIENCED, Skill.GREEN)
USUAL, NONE = "", "none"
COUNT_WITHOUT_A_USUAL_LOAD = 2
SETTING = ("year", "band", "terrain", "cloud_deck", "climate", "weather", "low_cloud", "mock_combat")
KEY_RATINGS = ("max_speed", "turn_type", "afterburner", "radar", "countermeasures", "guns", *LOADS.values())


def _missiles(label: str, seek_heat: bool) -> TypeChoice:
    stock = {slug: it for slug, it in catalogue.missiles().items() if it.guidance.seeks_heat == seek_heat}
    first = [(USUAL, "The jet’s usual"), (NONE, "None")]
    return TypeChoice(label, stock, USUAL, lambda missile: f", {missile.guidance}", first)


def _flight_fields(side: str, jet: str) -> dict[str, forms.Field]:
    counts = [(USUAL, "Usual"), *named("12345678")]
    fields = {
        "jet": TypeChoice("Jet", catalogue.aircraft(), jet),
        "jets": choice("How many", [("2", "2 jets"), ("4", "4 jets")], "2"),
        **{f"pilot{n}": choice(f"Pilot {n}", named(BEST_FIRST), "experienced") for n in (1, 2, 3, 4)},
        "heat": _missiles("Heat seekers", seek_heat=True),
        "heat_count": choice("Number", counts, USUAL),
        "radar": _missiles("Radar missiles", seek_heat=False),
        "radar_count": choice("Number", counts, USUAL),
        "cannon": tick("Carry an external cannon"),
        "name": forms.CharField(label="Flight’s name", max_length=60, required=False),
        "fuel": number(
            "Turns of afterburner", 0, 40, required=False, help_text="Left blank, it equals the max speed."
        ),
        "stripped": tick("Remove the countermeasures"),
    }
    return {f"{side}_{name}": field for name, field in fields.items()}


def _handicap_choices() -> list[tuple[str, str]]:
    awards = [
        (f"{side}-{halves / 2:g}", f"{colour} starts {halves / 2:g} ahead")
        for side, colour in zip(SIDES, SIDE_COLOURS, strict=True)
        for halves in range(1, 7)
    ]
    return [(USUAL, "By the rulebook"), (NONE, "None"), *awards]


class JetDuelSetupForm(SetupForm):
    year = number("Year", 1950, 1991, initial=1972, help_text="Missiles are less reliable before 1975.")
    band = choice("Altitude", named(Band), "medium", help_text="Jets turn best low down.")
    terrain = choice("Terrain", named(Terrain), "plains", help_text="Ground clutter hides low targets.")
    cloud_deck = tick("A cloud deck below", "Lower jets stand out against it.")
    weather = choice(
        "Weather",
        [("roll", "Roll for it"), *named(("clear", "cloudy"))],
        "roll",
        help_text="Cloudy means low cloud and high contrails.",
    )
    climate = choice("Climate", named(("damp", "dry")), "damp", help_text="Damp rolls cloudy more often.")
    low_cloud = choice(
        "Kind of cloud",
        [("haze", "Haze"), ("patchy", "Patches")],
        "haze",
        help_text="At low altitude. Dice scatter the patches.",
    )
    handicap = choice("Handicap", _handicap_choices(), USUAL)
    mock_combat = tick("Mock combat", "Attacks score points, and nobody is shot down.")

    def offer_altered(self, scenario: Scenario) -> None:
        flown = [flight.aircraft for flight in scenario.flights]
        for side, jet in zip(SIDES, flown, strict=True):
            self.menu(f"{side}_jet").offer_altered(jet, flown)
            for kind, rating in LOADS.items():
                here, loads = getattr(jet, rating), filter(None, (getattr(each, rating) for each in flown))
                self.menu(f"{side}_{kind}").offer_altered(here and here.missile, [it.missile for it in loads])

    @classmethod
    def query_for(cls, scenario: Scenario) -> Mapping[str, str]:
        values: dict[str, object] = {name: getattr(scenario, name) for name in SETTING}
        if scenario.handicap:
            awards = zip(SIDES, scenario.handicap, strict=True)
            values["handicap"] = next((f"{side}-{points:g}" for side, points in awards if points), NONE)
        for side, flight in zip(SIDES, scenario.flights, strict=True):
            values |= {f"{side}_{name}": value for name, value in _flight_values(flight).items()}
        return {
            name: str(value) for name, value in values.items() if value is not False and value is not None
        }

    def clean(self) -> None:
        chosen = self.cleaned_data
        for side in SIDES:
            if f"{side}_jet" in chosen:
                self._check_weapons(side)
        if chosen.get("band") == Band.LOW:
            if chosen.get("terrain") == Terrain.MOUNTAINS:
                self.add_error("terrain", "A fight over mountains needs medium or high altitude.")
            if chosen["cloud_deck"]:
                self.add_error("cloud_deck", "A fight over a cloud deck needs medium or high altitude.")
        for side, points in zip(SIDES, self._handicap() or (0, 0), strict=True):
            jets = int(self._value(f"{side}_jets"))
            # People may fly a stored scenario, so it cannot have the extra point of an all-AI flight.
            if points > (jets - 1 if self.editing else jets):
                more = "" if self.editing else f", or {jets} if AI pilots fly them all"
                why = f"A flight of {jets} jets can have a handicap of at most {jets - 1}{more}."
                self.add_error("handicap", why)
        super().clean()

    def _check_weapons(self, side: str) -> None:
        jet, refits = self._jet(side), self._refits(side)
        if refits.get("guns") is Guns.EXTERNAL_CANNON and jet.guns is not Guns.NONE:
            self.add_error(f"{side}_cannon", f"The {jet.name} has guns of its own, so it takes no more.")
        if refits.get("radar_missiles") and not jet.radar:
            self.add_error(f"{side}_radar", f"The {jet.name} has no radar to guide these.")
        for kind, rating in LOADS.items():
            untyped = self.cleaned_data.get(f"{side}_{kind}") == USUAL and not refits.get(rating)
            if untyped and self._value(f"{side}_{kind}_count"):
                message = (
                    f"The {jet.name} usually carries none. Pick a type, or put the number back to Usual."
                )
                self.add_error(f"{side}_{kind}", message)

    def scenario(self) -> Scenario:
        """Return the scenario. A field in error counts as its default, so that the previews show the rest."""
        self.is_valid()
        setting = {name: self._value(name) for name in SETTING}
        title = f"{self._jet('blue').name} v {self._jet('red').name}, {setting['year']}"
        made = load(
            self.stored(title=title, notes="A player made this set-up.")
            | setting
            | {
                "cloud_deck": bool(setting["cloud_deck"]),
                "handicap": self._handicap(),
                "flights": [self._flight(index) for index in (0, 1)],
            },
            Scenario,
        )
        return with_places_of(self.editing, made) if self.editing else made

    def _handicap(self) -> list[float] | None:
        if self._value("handicap") == USUAL:
            return None
        favoured, _, points = self._value("handicap").partition("-")
        return [float(points) if side == favoured else 0.0 for side in SIDES]

    def _flight(self, index: int) -> Json:
        side = SIDES[index]
        pilots = [self._value(f"{side}_pilot{n + 1}") for n in range(int(self._value(f"{side}_jets")))]
        return {
            "name": self._value(f"{side}_name") or f"{SIDE_COLOURS[index]} flight",
            "leader": self.editing.flights[index].leader if self.editing else LEADERS[index],
            "aircraft": _refitted(self._jet(side), self._refits(side)),
            "pilots": sorted(pilots, key=BEST_FIRST.index),
            "fuel": self._value(f"{side}_fuel"),
        }

    def _jet(self, side: str) -> Aircraft:
        jet: Aircraft = self.menu(f"{side}_jet").types[self._value(f"{side}_jet")]
        return jet

    def _refits(self, side: str) -> Json:
        """Return the ratings that a side's fields set. For a stored jet, only changed fields count."""
        jet, is_stored = self._jet(side), self.keeps(f"{side}_jet")
        usual = catalogue.aircraft()[jet.slug] if is_stored else jet

        def applies(*names: str) -> bool:
            valid = all(name in self.cleaned_data for name in (f"{side}_jet", *names))
            return valid and (self.changed(*names) if is_stored else any(map(self._value, names)))

        refits: Json = {}
        for kind, rating in LOADS.items():
            if applies(name := f"{side}_{kind}", f"{name}_count"):
                refits[rating] = self._load(name, getattr(usual, rating))
        if applies(name := f"{side}_cannon"):
            refits["guns"] = Guns.EXTERNAL_CANNON if self._value(name) else Guns.NONE
        if applies(name := f"{side}_stripped"):
            refits["countermeasures"] = 0 if self._value(name) else usual.countermeasures
        return refits

    def _load(self, name: str, usual: Load | None) -> Load | None:
        chosen = self._value(name)
        missile = self.menu(name).types.get(chosen) if chosen else usual and usual.missile
        count = self._value(f"{name}_count") or (usual.count if usual else COUNT_WITHOUT_A_USUAL_LOAD)
        return Load(missile, int(count)) if missile else None

    def preview(self, side: int) -> Context:
        flight, name = self.scenario().flights[side], SIDES[side]
        return {
            "flight": flight,
            "gunless": self._jet(name).guns is Guns.NONE or f"{name}_cannon" in self.shown,
            "ratings": [(RATINGS[key], RATINGS[key].of(flight.aircraft)) for key in KEY_RATINGS],
        }

    def handicap_note(self) -> str:
        if self._value("handicap") != USUAL or self.has_error("handicap"):
            return (
                "A flight can have 1 less than its number of jets, or that number if AI pilots fly them all. "
                "Against AI pilots, the rulebook’s solitaire handicap may replace your choice."
            )
        awards = zip(SIDE_COLOURS, handicaps(self.scenario()), strict=True)
        lead = next((f"{colour} starts {points:g}" for colour, points in awards if points), "nobody starts")
        return f"Between people, {lead} ahead. AI pilots change this."


JetDuelSetupForm.base_fields.update(_flight_fields("blue", "f-4e") | _flight_fields("red", "mig-21"))


def _refitted(jet: Aircraft, refits: Json) -> Aircraft:
    """Return the jet with these ratings. A changed rating that is not the hangar's is marked as chosen."""
    stock, basis = catalogue.aircraft()[jet.slug], dict(jet.basis)
    for rating, value in refits.items():
        if value != getattr(jet, rating):
            basis[rating] = stock.basis[rating] if value == getattr(stock, rating) else Basis.CHOSEN
    return replace(jet, **refits, basis=basis)


def _flight_values(flight: Flight) -> dict[str, object]:
    jet, stock = flight.aircraft, catalogue.aircraft()[flight.aircraft.slug]
    values: dict[str, object] = {
        "jet": jet.slug,
        "jets": len(flight.pilots),
        **{f"pilot{n}": pilot for n, pilot in enumerate(flight.pilots, 1)},
        "cannon": jet.guns is Guns.EXTERNAL_CANNON is not stock.guns,
        "name": flight.name,
        "fuel": flight.fuel,
        "stripped": jet.countermeasures == 0 < stock.countermeasures,
    }
    for kind, rating in LOADS.items():
        if (carried := getattr(jet, rating)) != getattr(stock, rating):
            values |= (
                {kind: carried.missile.slug, f"{kind}_count": carried.count} if carried else {kind: NONE}
            )
    return values
