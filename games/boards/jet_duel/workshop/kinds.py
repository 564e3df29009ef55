"""Jets and missiles, as things that a player can copy and rate."""

from django import forms

from games.boards.contract.workshop import Kind
from games.boards.forms.rating_fields import OneOf
from rules.core.contract import Json
from rules.core.faults import Path, fault
from rules.jet_duel import catalogue
from rules.jet_duel.aircraft import Aircraft, Basis, Missile

LOADS = {"heat": "heat_seekers", "radar": "radar_missiles"}


def families() -> dict[str, str]:
    """Map each silhouette to the slug of a jet that has it."""
    return dict(sorted({jet.family: slug for slug, jet in catalogue.aircraft().items()}.items()))


class _WithBasis(Kind):
    def marked(self, data: Json, before: Json) -> Json:
        """Return the data with every rating's source in "basis". A changed rating's source is "chosen"."""
        kept = {key: basis for key, basis in before["basis"].items() if data.get(key) == before.get(key)}
        ratings = [key for key in data if key not in ("slug", "name", "family", "basis")]
        return {**data, "basis": {key: kept.get(key, Basis.CHOSEN.value) for key in ratings}}


class _Missiles(_WithBasis):
    def describe(self, data: Json) -> str:
        traits = [data["guidance"], *(trait for trait in ("proven", "reliable") if data[trait])]
        return f"{data['name']} ({', '.join(traits)})"


class _Jets(_WithBasis):
    def checked(self, data: Json, place: Path) -> Json:
        if data["family"] not in families():
            raise fault(f"Give one of: {', '.join(families())}", *place, "family")
        return self.marked(data, data)

    def field_for(self, rating: str) -> forms.Field | None:
        if rating == "family":
            return OneOf({family: family for family in families()}, help_text="Its silhouette.")
        return None

    def completed(self, data: Json) -> Json:
        """Drop a load that has no missile, and refuse a missile that has no count."""
        for key in LOADS.values():
            if "missile" not in data.get(key, {}):
                data.pop(key, None)
            elif "count" not in data[key]:
                raise forms.ValidationError({f"{key}-count": "Give a whole number from 1 to 8."})
        return data


MISSILES = _Missiles("missile", "Jet Duel’s missiles", "jet-duel", Missile, catalogue.missiles, "basis")
JETS = _Jets(
    "jet",
    "Jet Duel’s jets",
    "jet-duel",
    Aircraft,
    catalogue.aircraft,
    "basis",
    place="aircraft",
    carries=MISSILES,
    labels={"irst": "IRST"},
)
