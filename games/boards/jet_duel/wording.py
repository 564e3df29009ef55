"""The words and figures that the table uses for Jet Duel."""

from collections.abc import Iterable
from functools import lru_cache, partial

from games.boards import phrases
from rules.jet_duel.actions import Vertical
from rules.jet_duel.aircraft import Guns
from rules.jet_duel.state import Jet

COMPASS = ("north-east", "east", "south-east", "south-west", "west", "north-west")
SUN_FROM = COMPASS[3:] + COMPASS[:3]

VERTICALS = {
    Vertical.STEEP_DIVE: "Steep dive",
    Vertical.LONG_DIVE: "Dive 2",
    Vertical.DIVE: "Dive",
    Vertical.LEVEL: "Level",
    Vertical.CLIMB: "Climb",
    Vertical.STEEP_CLIMB: "Steep climb",
}

FAILURES = {
    "target gone": "its target has gone",
    "too close": "the target is inside its minimum range",
    "unguided": "it is not guided",
}


signed = partial(phrases.signed, zero="±0")


def itemised(rows: Iterable[tuple[float, str]]) -> str:
    return ", ".join(f"{signed(value)}\u00a0{reason}" for value, reason in rows)


def weapon_name(jet: Jet, weapon: str) -> str:
    if weapon == "guns":
        return "machine guns" if jet.aircraft.guns is Guns.MACHINE_GUNS else "cannon"
    load = jet.aircraft.heat_seekers if weapon == "heat" else jet.aircraft.radar_missiles
    return _nickname(load.missile.name) if load else "missile"


@lru_cache
def _nickname(missile: str) -> str:
    """Shorten a missile's name as pilots do, to "Sparrow", without its designation, maker or mark."""
    words = missile.split()
    return " ".join(word for word in words if word.isalpha() and word != "Matra") or words[-1]


def stores(jet: Jet) -> str:
    aircraft = jet.aircraft
    table = (
        (weapon_name(jet, "guns").capitalize(), jet.bursts, aircraft.bursts),
        (weapon_name(jet, "radar"), jet.radar_missiles, aircraft.radar_missiles),
        (weapon_name(jet, "heat"), jet.heat_seekers, aircraft.heat_seekers),
        ("Afterburner", jet.fuel, aircraft.afterburner),
    )
    return " · ".join(f"{name}\u00a0{left}" for name, left, carried in table if carried) or "Unarmed"


def attitude(jet: Jet) -> str:
    bank = f"banked {jet.bank.name.lower()}" if jet.bank else "wings level"
    return bank + {-1: ", steep dive", 0: "", 1: ", steep climb"}[jet.pitch]


def condition(jet: Jet) -> str:
    if jet.fate:
        return "left the fight" if jet.fate == "left" else jet.fate.value
    return ", ".join(word for word, is_so in (("unaware", jet.unaware), ("shaken", jet.shaken)) if is_so)
