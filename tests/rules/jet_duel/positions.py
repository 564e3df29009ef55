"""Set positions for tests.

    state = position(
        jet(141, "DD18", "3.1", heading=1, airspeed=4, aircraft=plane(max_speed=20, heat="aim-9l")),
        jet(821, "HH18", "2.3", heading=4, pilot="green", aircraft="mig-21", bank=Hand.LEFT),
        sky=Sky(sun=1), terrain="hills", awareness_roll=4,
    )
    step = play(state, "dive LRRR right", 7)

Jets 141 to 144 are the first flight and 821 to 824 the second; heading 1 is east and 4 is west. A flight is
a pair (XX1 and XX3) unless XX2 or XX4 is named. Jets left out are parked far away, at the top of the board.
"""

import pytest
from msgspec.structs import asdict, replace

from rules.core.contract import IllegalAction, Step
from rules.core.data import load
from rules.core.dice import ScriptedDice
from rules.jet_duel import catalogue, sequence
from rules.jet_duel.actions import format_action, parse_action
from rules.jet_duel.aircraft import Aircraft, Guns, Load
from rules.jet_duel.board import format_hex, parse_hex
from rules.jet_duel.scenario import Flight, Scenario, Skill
from rules.jet_duel.setup import new_jet
from rules.jet_duel.state import Launch, Sky, State, Tally
from rules.jet_duel.units import format_altitude, parse_altitude

PLAIN = Aircraft(
    slug="plain",
    name="Plain jet",
    family="hunter",
    max_speed=10,
    ceiling=15,
    turn_type="B",
    slow_roll=False,
    afterburner=False,
    high_acceleration=False,
    large=False,
    bubble_canopy=False,
    crew=1,
    crew_looks_back=True,
    guns=Guns.CANNON,
    gunnery_penalty=False,
    radar=0,
    irst=False,
    countermeasures=0,
)

POINTS = {2: 6.0, 3: 15.0, 4: 28.0}
"""By airspeed, a box well inside its zone of the track."""

PARKING = (("H7", "J7", "L7", "N7"), ("ZZ29", "XX29", "VV29", "TT29"))


def plane(base=PLAIN, /, *, heat=None, radar_missile=None, **ratings):
    """The plain jet, or one of the catalogue's, changed. Missiles are named by slug and come in fours."""
    base = catalogue.aircraft()[base] if isinstance(base, str) else base
    for field, slug in (("heat_seekers", heat), ("radar_missiles", radar_missile)):
        if slug:
            ratings[field] = Load(catalogue.missiles()[slug], 4)
    return load(asdict(base) | ratings, Aircraft)


def jet(jet_id, place, altitude="3.1", heading=1, *, airspeed=3, **fields):
    """One jet for `position`. `fields` are those of `Jet`; `aircraft` serves for its whole flight."""
    spot = {"hex": parse_hex(place), "altitude": parse_altitude(altitude), "heading": heading}
    return {"id": jet_id, **spot, "points": POINTS[airspeed], **fields}


def launch(seeker, target, place, altitude="3.1", paired=False):
    """A missile counter, for a jet's `launch` field."""
    return Launch(seeker, target, parse_hex(place), parse_altitude(altitude), paired)


def position(*jets, active=None, sky=None, awareness_roll=5, turn=1, engaged=(), marked=None, **scenario):
    """The active jet, by default the first listed, has kept its awareness and is about to fly.

    Other keywords are fields of `Scenario`. By default it is 1980, over plains at levels 0 to 5. Markers
    follow from the jets' launches unless `marked` is given.
    """
    given = {each["id"]: each for each in jets}
    defaults = {"title": "Test", "year": 1980, "band": "low", "terrain": "plains", "climate": "dry"}
    fixed = {
        "flights": (_flight("Blue", 141, given), _flight("Red", 821, given)),
        "solitaire": sorted(jet_id for jet_id, each in given.items() if each.get("solitaire")),
    }
    scenario = load(defaults | fixed | scenario, Scenario)
    placed = []
    for side, flight in enumerate(scenario.flights):
        for index, jet_id in enumerate(flight.ids):
            parked = new_jet(
                scenario, side, index, parse_hex(PARKING[side][index]), scenario.roof, (1, 4)[side]
            )
            fields = given.pop(jet_id, {})
            placed.append(replace(parked, **{k: fields[k] for k in fields.keys() - {"aircraft", "pilot"}}))
    assert not given, f"IDs run from 141 to 144 and from 821 to 824, unlike {list(given)}"
    first, second = scenario.handicap or (0.0, 0.0)
    return State(
        scenario=scenario,
        sky=sky or Sky(),
        jets=tuple(placed),
        tallies=(Tally(first), Tally(second)),
        turn=turn,
        active=[each.id for each in placed].index(active or jets[0]["id"]),
        awareness_roll=awareness_roll,
        engaged=tuple(engaged),
        marked=tuple(each.launch.target for each in placed if each.launch) if marked is None else marked,
    )


def _flight(name, leader, given):
    """A pilot whose skill is not named is experienced, or as near to that as seniority allows."""
    ids = range(leader, leader + 4, 1 if given.keys() & {leader + 1, leader + 3} else 2)
    named = [given.get(jet_id, {}).get("pilot") for jet_id in ids]
    pilots = [
        Skill(
            skill
            or ("veteran" if "veteran" in named[i:] else "green" if "green" in named[:i] else "experienced")
        )
        for i, skill in enumerate(named)
    ]
    aircraft = next((given[i]["aircraft"] for i in ids if "aircraft" in given.get(i, {})), PLAIN)
    return Flight(name=name, leader=leader, aircraft=plane(aircraft), pilots=tuple(pilots))


class _Script(ScriptedDice):
    def roll(self, sides):
        return super().roll(sides) if self.remaining or sides != 10 else 5


def play(state, action, *faces):
    """Apply an action in notation. Every face must be used; further D10s show 5, which keeps awareness."""
    dice = _Script(*faces)
    step = sequence.apply(state, parse_action(action), dice)
    assert not dice.remaining, f"{action!r} left {dice.remaining} unrolled"
    return step


def activate(state, *faces):
    """Start the active jet's activation from its awareness roll, with dice as for `play`."""
    dice, events = _Script(*faces), []
    after = sequence.run_on(state, dice, events)
    assert not dice.remaining, f"{dice.remaining} were left unrolled"
    return Step(after, tuple(events))


def refusal(state, action, cause):
    """The rule that bars an action, which must name this cause, roll nothing and not be on offer."""
    with pytest.raises(IllegalAction, match=cause) as raised:
        sequence.apply(state, parse_action(action), ScriptedDice())
    assert action not in offered(state)
    return raised.value.rule


def offered(state):
    """The options, in notation."""
    return [format_action(action) for action in sequence.options(state)]


def happened(step, kind):
    """The step's events of one type."""
    return [event for event in step.events if isinstance(event, kind)]


def where(state, jet_id):
    """A jet's hex, altitude and heading, as `jet` takes them."""
    found = state.jet(jet_id)
    return format_hex(found.hex), format_altitude(found.altitude), found.heading
