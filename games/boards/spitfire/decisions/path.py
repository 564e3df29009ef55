"""The rest of a move: a destination and a facing, or one step at a time, and then any braking."""

from typing import NamedTuple

from games.boards import previews
from games.boards.contract import Choices, Exit, Group, Pick, Words
from games.boards.drawing.hexmap import centre, pair
from games.boards.previews import Height
from games.boards.spitfire import geometry, wording
from games.boards.spitfire.decisions import notes
from games.boards.spitfire.decisions.begin import station_outline
from games.boards.spitfire.geometry import PROJECTION, angle, bearing, route
from rules.core.hexes import Hex
from rules.spitfire import preview
from rules.spitfire.actions import Confirm, Steer, format_action
from rules.spitfire.board import MAP, hex_name
from rules.spitfire.flight import Flight
from rules.spitfire.preview import Outcome
from rules.spitfire.state import Fate

FOLDER = "boards/spitfire/previews"
SUGGESTIONS = 5


class Spots(NamedTuple):
    """The hexes that a player can click. Each spot has its pick's word, its point and its mark."""

    spots: tuple[tuple[str, str, str], ...]
    station: str
    flown: str
    trial: str
    shape: str


class Arrows(NamedTuple):
    at: str
    arrows: tuple[tuple[str, str], ...]


class Ghost(NamedTuple):
    path: str
    pose: str
    lines: tuple[str, ...]


def hex_word(place: Hex) -> str:
    return hex_name(place) if place in MAP else f"off{place.q}_{place.t}"


def facing_word(result: Outcome) -> str:
    """Return the value of a facing's radio button. It names the level too, as two levels may be reached."""
    return f"{result.plane.facing}-{result.plane.level}"


def appeal(result: Outcome) -> tuple[bool, bool, int, float, bool, int]:
    """Return a move's sort key. The highest is preselected: safe first, then useful, then straight on."""
    flight, plane = result.flight, result.plane
    home = plane.fate is Fate.WITHDRAWN and flight.state.scenario.bombs(plane.side)
    leader = flight.state.plane(plane.role.leader) if plane.role else flight.plane
    plainness = plane.hex.distance(flight.plane.hex)
    return home, not notes.warning(result), *result.merit[:2], plane.facing == leader.facing, plainness


def _mark(results: list[Outcome]) -> str:
    best = max(results, key=appeal)
    plane = best.plane
    if notes.warning(best):
        return "✕" if plane.fate is not Fate.WITHDRAWN else "⌂"
    if plane.passes > best.flight.plane.passes or any(shot.firer.id == plane.id for shot in best.shots):
        return "◎"
    return "!" if best.shots else ""


def _pose(flight: Flight) -> str:
    course = flight.course
    return f"translate({pair(centre(course.hex))})rotate({angle(flight.state.scenario, course.facing)})"


def _show(choices: Choices, words: Words, result: Outcome) -> None:
    flight = result.flight
    lines = tuple(f"M{pair(centre(shot.firer.hex))} {pair(centre(shot.target.hex))}" for shot in result.shots)
    choices.show(words, f"{FOLDER}/ghost.html", Ghost(route(flight.courses), _pose(flight), lines))
    choices.show(words, previews.NOTES, notes.notes(result))
    end, facing = geometry.place(result.plane.hex, result.plane.level), result.plane.facing
    choices.show(words, previews.PROFILE, Height.of(PROJECTION, end, bearing(flight.state.scenario, facing)))


def _spots(flight: Flight, spots: tuple[tuple[str, str, str], ...]) -> Spots:
    trial = _pose(flight) if flight.plan.path and spots else ""
    return Spots(spots, station_outline(flight.state), route(flight.courses), trial, flight.chart.slug)


def path_choices(flight: Flight) -> Choices:
    scenario, by_hex = flight.state.scenario, dict[Hex, list[Outcome]]()
    for result in sorted(preview.destinations(flight), key=appeal, reverse=True):
        by_hex.setdefault(result.plane.hex, []).append(result)
    marks = {place: _mark(results) for place, results in by_hex.items()}
    best = next(iter(by_hex))
    suggested = {best, *[place for place in by_hex if marks[place] == "◎"][:SUGGESTIONS]}
    base = flight.level(flight.course)
    facings = {
        facing_word(each): wording.facing(scenario, each.plane.facing)
        + (f" ▲{each.plane.level}" if each.plane.level != base else "")
        for results in by_hex.values()
        for each in results
    }
    places = [
        Pick(hex_word(place), hex_name(place) if place in MAP else "Exit", place not in suggested)
        for place in sorted(by_hex)
    ]
    choices = Choices(
        "spitfire",
        flight.plane.id,
        [
            Group("Destination", places, "◎ attack · ! under fire", "All destinations"),
            Group("Facing", [Pick(word, facings[word]) for word in sorted(facings)]),
        ],
        _steps(flight),
    )
    spots = _spots(flight, tuple((hex_word(p), pair(centre(p)), marks[p]) for p in sorted(by_hex)))
    for place, results in by_hex.items():
        word = hex_word(place)
        choices.offer((), word, marks[place], place == best)
        choices.show((word,), f"{FOLDER}/area.html", spots)
        turns = {each.plane.facing: facing_word(each) for each in reversed(results)}
        if len(turns) > 1:
            arrows = tuple((each, str(angle(scenario, facing))) for facing, each in sorted(turns.items()))
            choices.show((word,), f"{FOLDER}/turns.html", Arrows(pair(centre(place)), arrows))
        for result in results:
            actions, words = result.actions_from(flight), (word, facing_word(result))
            confirms = isinstance(actions[-1], Confirm)
            choices.offer(
                (word,),
                words[1],
                _mark([result]),
                result is results[0],
                action="; ".join(map(format_action, actions)),
                question=notes.warning(result) if confirms else "",
            )
            _show(choices, words, result)
            choices.show(words, previews.COMMIT, "Fly" if confirms else "Fly, then finish the move")
    return choices


def _steps(flight: Flight) -> list[Exit]:
    legal = set(flight.steers())
    return [
        Exit(format_action(Steer(step)), label)
        for step, label in wording.STEPS.items()
        if Steer(step) in legal
    ]


def confirm_choices(flight: Flight) -> Choices:
    brakes = range(flight.most_braking + 1)
    attitudes = {"level": "Level off", "hold": f"Stay {flight.tilt}"} if flight.chooses_attitude else {}
    groups = [
        Group("Speed after the move", [Pick(str(n), str(flight.plan.speed - n)) for n in brakes]),
        Group("Attitude", [Pick(word, label) for word, label in attitudes.items()]),
    ]
    choices = Choices("spitfire", flight.plane.id, groups)
    # Braking does not affect whether the aircraft has a shot, so only the attitudes are compared.
    results = {hold: preview.outcome(flight, Confirm(0, hold)) for hold in {False, flight.chooses_attitude}}
    best = max(sorted(results), key=lambda hold: results[hold].merit)
    for confirm in flight.confirms():
        result, brake = results[confirm.hold_attitude], str(confirm.brake)
        words = (brake, "hold" if confirm.hold_attitude else "level") if attitudes else (brake,)
        if attitudes:
            choices.offer((), brake, preferred=not confirm.brake)
        choices.offer(
            words[:-1],
            words[-1],
            _mark([result]) if attitudes else "",
            confirm.hold_attitude == best if attitudes else not confirm.brake,
            action=format_action(confirm),
            question=notes.warning(result),
        )
        choices.show(words, f"{FOLDER}/area.html", _spots(flight, ()))
        _show(choices, words, result)
        choices.show(words, previews.COMMIT, "Confirm the move")
    return choices
