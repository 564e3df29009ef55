"""The first part of a move: height and speed, with what each would bring into reach."""

from typing import NamedTuple

from games.boards import previews
from games.boards.contract import Choices, Group, Pick
from games.boards.drawing.hexmap import centre, outline, pair
from games.boards.phrases import counted
from games.boards.previews import Height, Note
from games.boards.spitfire.decisions import notes
from games.boards.spitfire.geometry import PROJECTION, bearing, place
from rules.spitfire import formation, preview, sequence, throttle
from rules.spitfire.actions import Begin, Confirm, format_action
from rules.spitfire.state import State
from rules.spitfire.stations import zone
from rules.spitfire.ways import Ways

REACH = "boards/spitfire/previews/reach.html"


class Reach(NamedTuple):
    area: str
    station: str
    extremes: tuple[str, ...]
    """The corners of the area, which the camera keeps in view."""
    targets: tuple[str, ...]


def station_outline(state: State) -> str:
    """Outline the hexes in which the moving aircraft must end, if it is a wingman."""
    plane = state.to_move()[0]
    leader = formation.leader_of(state, plane)
    return outline(set(zone(plane.role.station, leader.hex, leader.facing))) if leader and plane.role else ""


def _word(begin: Begin) -> str:
    return f"{'vertical' if begin.vertical else 'dive'}-{begin.dive}" if begin.dive else "level"


def _height_pick(begin: Begin) -> Pick:
    label = f"↓{begin.dive}" if begin.vertical else f"Dive {begin.dive}" if begin.dive else "Level or climb"
    return Pick(_word(begin), label, minor=begin.vertical)


def begin_choices(state: State) -> Choices:
    plane = state.to_move()[0]
    ways, legal = Ways(state, plane), [each for each in sequence.options(state) if isinstance(each, Begin)]
    openings, leader = preview.openings(ways), formation.leader_of(state, plane)
    kinds: dict[str, list[Begin]] = {}
    for begin in sorted(legal, key=lambda each: (each.vertical, each.dive, each.speed)):
        kinds.setdefault(_word(begin), []).append(begin)
    speeds = sorted({begin.speed for begin in legal})
    choices = Choices(
        "spitfire",
        plane.id,
        [
            Group("Height", [_height_pick(each[0]) for each in kinds.values()], more="Vertical dives"),
            Group("Speed", [Pick(str(speed), str(speed)) for speed in speeds], "only a climb slows it"),
        ],
    )
    # A wingman follows his leader down. Anyone else holds his height.
    usual = (
        _word(Begin(0, min(plane.level - leader.level, 4)))
        if leader and leader.level < plane.level
        else "level"
    )
    for word, begins in kinds.items():
        level, armed = plane.level - begins[0].dive, [each for each in begins if each in openings]
        choices.offer((), word, f"▲{level}{' ◎' if armed else ''}" if level else "leave", word == usual)
        best = max(armed or begins, key=lambda each: (each.speed <= ways.chart.level_max, each.speed))
        for speed in speeds:
            begin = Begin(speed, begins[0].dive, begins[0].vertical)
            if begin in begins:
                _offer(choices, ways, begin, sorted(openings.get(begin, ())), begin == best)
            elif why := throttle.refusal(ways.chart, plane, begin):
                choices.bar((word,), str(speed), why)
    return choices


def _offer(choices: Choices, ways: Ways, begin: Begin, targets: list[str], preferred: bool) -> None:
    state, plane, words = ways.state, ways.plane, (_word(begin), str(begin.speed))
    flight, action = sequence.begun(state, plane, begin), format_action(begin)
    if flight.is_gone(flight.course):
        result = preview.outcome(flight, Confirm())
        choices.offer(
            words[:1], words[1], "", preferred, action=f"{action}; confirm", question=notes.warning(result)
        )
        choices.show(words, previews.NOTES, notes.notes(result))
        choices.show(words, previews.COMMIT, "Leave the fight")
        return
    choices.offer(words[:1], words[1], "◎" if targets else "", preferred, action=action)
    ahead = place(plane.hex.toward(plane.facing, flight.course.left), plane.level - begin.dive)
    marked = tuple(pair(centre(state.plane(name).hex)) for name in targets)
    ends = preview.reach(ways, begin)
    xs, ys = zip(*map(centre, ends), strict=True)
    extremes = pair((min(xs), min(ys))), pair((max(xs), max(ys)))
    choices.show(words, REACH, Reach(outline(ends), station_outline(state), extremes, marked))
    choices.show(words, previews.PROFILE, Height.of(PROJECTION, ahead, bearing(state.scenario, plane.facing)))
    dive = f", after {begin.speed - flight.course.left} for the dive" if begin.vertical else ""
    said = [
        Note(
            f"{counted(flight.course.left, 'movement point')} to spend{dive}. It can end in the shaded hexes."
        )
    ]
    if targets:
        said.insert(0, Note(f"There is a path to a shot at {' or '.join(targets)}.", "good"))
    if begin.dive and plane.reversal:
        said.append(Note(f"Diving gives up the {plane.reversal}.", "warn"))
    if plane.role:
        said.append(Note(f"It belongs in the dashed area, within one level of {plane.role.leader}.", "warn"))
    choices.show(words, previews.NOTES, tuple(said))
    choices.show(words, previews.COMMIT, "Choose a path")
