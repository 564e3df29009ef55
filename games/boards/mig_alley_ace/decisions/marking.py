"""Placing a marker: each manoeuvre with its path, its cost, its risk and the shots that it may bring."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from games.boards import previews
from games.boards.contract import Choices, Group, Pick, Words
from games.boards.drawing.hexmap import centre, line_through, pair
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.geometry import angle, place, projection
from games.boards.phrases import counted, percent
from games.boards.previews import Height, Note
from rules.mig_alley_ace import manoeuvres
from rules.mig_alley_ace.actions import format_levels
from rules.mig_alley_ace.preview import Outlook, outlook
from rules.mig_alley_ace.state import Manoeuvre, Plane, State

FOLDER = "boards/mig_alley_ace/previews"


class Ghost(NamedTuple):
    path: str
    pose: str
    shape: str


def _pose(plane: Plane) -> str:
    return f"translate({pair(centre(plane.hex))})rotate({angle(plane.facing)})"


def mark_choices(state: State) -> Choices:
    plane = state.actor
    marks = manoeuvres.marks(plane)
    changes = sorted({mark.levels for mark in marks})
    words = {change: f"{plane.number} {format_levels(change)}" for change in changes}
    heights = [
        Pick(word, wording.levels(change).capitalize(), abs(change) > 2) for change, word in words.items()
    ]
    turns = [Pick(each.value, name.capitalize()) for each, name in wording.MANOEUVRES.items()]
    groups = [Group("Height", heights, more="Steeper"), Group("Manoeuvre", turns, "hexes to the marker")]
    choices = Choices("mig-alley-ace", str(plane.number), groups)
    for change, word in words.items():
        choices.offer((), word, f"▲{plane.altitude + change}", change == 0)
        seen = {}
        for manoeuvre in Manoeuvre:
            if why := manoeuvres.mark_refusal(plane, manoeuvre, change):
                choices.bar((word,), manoeuvre.value, why)
            else:
                marked = replace(plane, marker=manoeuvres.marker_for(plane, manoeuvre, change))
                seen[manoeuvre] = marked, outlook(state, marked)
        usual = min(seen, key=lambda each: seen[each][1].leaves)
        for manoeuvre, (marked, view) in seen.items():
            _offer(choices, state, (word, manoeuvre.value), marked, view, manoeuvre is usual)
        arrows = tuple((each.value, _pose(view.course.end)) for each, (_, view) in seen.items())
        choices.show((word,), f"{FOLDER}/arrows.html", arrows)
    return choices


def _offer(choices: Choices, state: State, words: Words, marked: Plane, view: Outlook, usual: bool) -> None:
    assert marked.marker
    end, ours = view.course.end, [chance.firer.side == marked.side for chance in view.chances]
    hint = f"{marked.marker.ahead}{' ◎' * any(ours)}{' !' * (not all(ours))}"
    question = f"{marked.name} will leave the map for good." if view.leaves else ""
    choices.offer(words[:1], words[1], hint, usual, question=question)
    path = line_through(dict.fromkeys(centre(each.hex) for each in (marked, *view.course.track)))
    choices.show(words, f"{FOLDER}/ghost.html", Ghost(path, _pose(end), marked.card.slug))
    mark = Height.of(projection(state.scenario), place(end.hex, end.altitude), 60 * end.facing)
    choices.show(words, previews.PROFILE, mark)
    choices.show(words, previews.NOTES, tuple(_notes(state, marked, view)))
    choices.show(words, previews.COMMIT, "Place the marker")


def _notes(state: State, plane: Plane, view: Outlook) -> Iterator[Note]:
    course = view.course
    if view.leaves:
        yield Note("This crosses the edge of the map.", "danger")
        return
    done = wording.impulse_at(state.clock + course.impulses)
    yield Note(
        f"Done in impulse {done}, after {counted(course.impulses, 'impulse')}: {wording.flight(course.end)}."
    )
    if course.checks:
        causes = " and ".join(dict.fromkeys(check.cause for check in course.checks))
        yield Note(f"{percent(1 - course.control)} to lose control: {causes}.", "danger")
    for chance in view.chances:
        odds = f"{percent(chance.shot.chance)} to hit" if chance.shot else "turrets"
        yield Note(
            f"On present courses, {chance.firer.name} can fire at {chance.target.name} "
            f"in impulse {wording.impulse_at(chance.clock)}: {odds}.",
            "good" if chance.firer.side == plane.side else "danger",
        )
