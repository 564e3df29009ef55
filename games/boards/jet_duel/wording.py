"""The words and figures that the table uses for Jet Duel."""

import re
from collections.abc import Iterable
from functools import lru_cache, partial

from games.boards import phrases
from games.boards.contract import SIDE_COLOURS
from games.boards.jet_duel.geometry import STEP
from games.boards.phrases import counted
from rules.jet_duel.actions import Vertical
from rules.jet_duel.aircraft import Guns
from rules.jet_duel.scenario import Scenario
from rules.jet_duel.state import Fate, Jet

COMPASS = ("north-east", "east", "south-east", "south-west", "west", "north-west")
SUN_FROM = COMPASS[3:] + COMPASS[:3]

VERTICALS = {
    Vertical.STEEP_DIVE: "Steep dive",
    Vertical.LONG_DIVE: "Long dive",
    Vertical.DIVE: "Dive",
    Vertical.LEVEL: "Level",
    Vertical.CLIMB: "Climb",
    Vertical.STEEP_CLIMB: "Steep climb",
}

FAILURES = {
    "target gone": "its target has gone",
    "too close": "the target is inside its minimum range",
    "unguided": "it is not guided",
    "too late": "the game ends before it arrives",
}

POSITIONS = {1: "lead", 3: "wing", 2: "lead 2", 4: "wing 2"}
"""A jet's place in its flight, by the last figure of its ID. The second pair is XX2 and XX4."""
LONGEST_TYPE = 11
SEEKERS = {"heat": "heat-seeking", "radar": "radar"}


signed = partial(phrases.signed, zero="±0")


def itemised(rows: Iterable[tuple[float, str]]) -> str:
    return ", ".join(f"{signed(value)}\u00a0{reason}" for value, reason in rows)


def type_names(scenario: Scenario) -> tuple[str, str]:
    """Return a short and distinct name for each side's jets, such as "Phantom" and "MiG"."""
    return _type_names(scenario.flights[0].aircraft.name, scenario.flights[1].aircraft.name)


@lru_cache
def _type_names(blue: str, red: str) -> tuple[str, str]:
    pairs = zip(_short_names(blue), _short_names(red), strict=True)
    return next((pair for pair in pairs if pair[0] != pair[1]), SIDE_COLOURS)


def _short_names(aircraft: str) -> tuple[str, str]:
    """Return what pilots call an aircraft and then its designation, such as "MiG" and "MiG-19"."""
    first = [*aircraft.split(), "Jet"][0]
    designation = re.sub(r"(?<=\d)[A-Z]$", "", first)[:LONGEST_TYPE]
    nickname = " ".join(re.findall(r"\b[A-Z][a-z][A-Za-z]+\b", aircraft))
    return nickname if 0 < len(nickname) <= LONGEST_TYPE else designation, designation


def jet_name(scenario: Scenario, jet_id: int) -> str:
    """Return a jet's plain name, such as "MiG lead". No two jets of a scenario have the same name."""
    return f"{type_names(scenario)[jet_id >= scenario.flights[1].leader]} {POSITIONS[jet_id % 10]}"


def with_names(scenario: Scenario, text: str) -> str:
    """Replace each jet's ID in a sentence of the rules with the jet's plain name."""
    ids = {str(each) for flight in scenario.flights for each in flight.ids}
    return re.sub(r"\b\d{3}\b", lambda it: jet_name(scenario, int(it[0])) if it[0] in ids else it[0], text)


def with_article(noun: str) -> str:
    """Put "a" or "an" before a name. A designation such as "F-16" is read letter by letter."""
    return f"{'an' if re.match('[AEIOU]|[FHLMNRSX]-', noun) else 'a'} {noun}"


def metres(altitude: int) -> str:
    return f"{STEP * altitude:,} m"


def weapon_name(jet: Jet, weapon: str) -> str:
    if weapon == "guns":
        return "machine guns" if jet.aircraft.guns is Guns.MACHINE_GUNS else "cannon"
    load = jet.aircraft.heat_seekers if weapon == "heat" else jet.aircraft.radar_missiles
    return _nickname(load.missile.name) if load else "missile"


@lru_cache
def _nickname(missile: str) -> str:
    """Shorten a missile's name as pilots do, to "Sparrow", without its designation, maker or mark."""
    words = missile.split() or ["missile"]
    return " ".join(word for word in words if word.isalpha() and word != "Matra") or words[-1]


def stores(jet: Jet) -> str:
    """Say what a jet has left, as in "2 gun bursts · 8 missiles · 11 turns of afterburner"."""
    aircraft = jet.aircraft
    table = (
        (counted(jet.bursts, "gun burst"), aircraft.bursts),
        (
            counted(jet.heat_seekers + jet.radar_missiles, "missile"),
            aircraft.heat_seekers or aircraft.radar_missiles,
        ),
        (f"{counted(jet.fuel, 'turn')} of afterburner", aircraft.afterburner),
    )
    return " · ".join(text for text, carried in table if carried) or "Unarmed"


def loadout(jet: Jet) -> str:
    """List what a jet has left by name, as in "2 bursts · 4 Sparrows · 11 turns of afterburner"."""
    table = (
        (jet.bursts, counted(jet.bursts, "burst")),
        (jet.radar_missiles, counted(jet.radar_missiles, weapon_name(jet, "radar"))),
        (jet.heat_seekers, counted(jet.heat_seekers, weapon_name(jet, "heat"))),
        (jet.fuel, f"{counted(jet.fuel, 'turn')} of afterburner"),
    )
    return " · ".join(text for left, text in table if left) or "Nothing left to fire"


def attitude(jet: Jet) -> str:
    bank = f"banked {jet.bank.name.lower()}" if jet.bank else "wings level"
    return bank + {-1: ", steep dive", 0: "", 1: ", steep climb"}[jet.pitch]


def condition(jet: Jet) -> str:
    if jet.fate:
        return {Fate.LEFT: "left the fight", Fate.DAMAGED: "damaged", Fate.DOWNED: "shot down"}[jet.fate]
    return ", ".join(word for word, is_so in (("unaware", jet.unaware), ("shaken", jet.shaken)) if is_so)
