"""Placing a marker: a height, and then a manoeuvre, each with where it ends, its shot and its risk."""

from collections.abc import Mapping

from msgspec.structs import replace

from games.boards import previews
from games.boards.contract import Choices, Group, Odds, Pick, Words
from games.boards.drawing.hexmap import centre, pair
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.decisions import forecast, orders
from games.boards.mig_alley_ace.names import in_plain_names, name_of
from games.boards.phrases import counted
from games.boards.previews import Area, Commit, Note
from rules.core.hexes import Hex
from rules.mig_alley_ace import manoeuvres
from rules.mig_alley_ace.actions import format_levels
from rules.mig_alley_ace.chances import merit
from rules.mig_alley_ace.outlook import Foresight, Outlook
from rules.mig_alley_ace.state import IMPULSES, Manoeuvre, Plane, State

STRAIGHT_ON = "boards/mig_alley_ace/previews/straight_on.html"
"""Offers to fly straight without being asked. Its view is the aircraft's number, and orders with labels."""
ROW = 6
"""The most buttons that fit in a row of the panel."""
SLOPE = 16
"""The degrees by which a button's arrow tilts for each level."""
LABELS = {each: name.removesuffix(" turn").capitalize() for each, name in wording.MANOEUVRES.items()}
KINDS = {"turn": "Turn", "tight_turn": "Tight turn", "roll": "Roll aside", "half_loop": "Half loop"}
HEX_NAMES = {Manoeuvre.STRAIGHT: "Straight"} | {each: KINDS[row] for each, row in manoeuvres.ROWS.items()}
OUT_OF_REACH = Note("Nobody comes within reach of guns in any of these manoeuvres.", aid=True)
# The rolls are folded away, because each has a hex of its own on the map.
TURNS = Group(
    "Manoeuvre",
    [Pick(each.value, label, each in manoeuvres.SLIPS) for each, label in LABELS.items()],
    more="Sidestep",
)


def mark_choices(state: State, foresight: Foresight) -> Choices:
    plane = state.actor
    changes = sorted({mark.levels for mark in manoeuvres.marks(plane)})
    words = {change: f"{plane.number} {format_levels(change)}" for change in changes}
    gentlest = sorted(changes, key=abs)[:ROW]
    heights = [
        Pick(word, wording.levels(n).capitalize(), n not in gentlest, -SLOPE * max(-4, min(n, 4)))
        for n, word in words.items()
    ]
    groups = [Group("Height", heights, "Diving gains speed, climbing costs it", more="More heights"), TURNS]
    choices = Choices(wording.GAME, str(plane.number), groups, origin=pair(centre(plane.hex)))
    for change, word in words.items():
        choices.offer((), word, preferred=change == 0)
        views = {}
        for manoeuvre in Manoeuvre:
            if why := manoeuvres.mark_refusal(plane, manoeuvre, change):
                choices.bar((word,), manoeuvre.value, in_plain_names(state, why), _obstacle(plane, manoeuvre))
            else:
                marker = manoeuvres.marker_for(plane, manoeuvre, change)
                views[manoeuvre] = foresight.outlook(replace(plane, marker=marker))
        usual = min(views, key=lambda each: (bool(views[each].end.fate), -views[each].control))
        odds = forecast.odds_of(views)
        for manoeuvre, view in views.items():
            hexes = manoeuvres.marker_for(plane, manoeuvre, change).ahead
            choices.offer(
                (word,),
                manoeuvre.value,
                "" if odds else counted(hexes, "hex"),
                manoeuvre is usual,
                question=f"{name_of(state, plane.number)} will leave the map for good." * bool(view.end.fate),
                badge="off map" if view.end.fate else "may spin" if view.checks else "",
                odds=odds.get(manoeuvre),
            )
            _preview(choices, state, (word, manoeuvre.value), view)
            _advise(choices, state, (word, manoeuvre.value), change, views)
        _show_destinations(choices, word, views, odds)
    return choices


def _obstacle(plane: Plane, manoeuvre: Manoeuvre) -> str:
    """Say in a word or two why a manoeuvre is barred."""
    hexes = manoeuvres.chart_row(plane.card, manoeuvre).hexes
    if manoeuvres.distance(plane, manoeuvre):
        return "too steep"
    if hexes[plane.speed - 1]:
        return "loaded" if plane.load else "damaged"
    return "too slow" if any(hexes[plane.speed :]) else "too fast" if any(hexes) else "unable"


def _preview(choices: Choices, state: State, words: Words, view: Outlook) -> None:
    end, manoeuvre = view.end, Manoeuvre(words[1])
    forecast.show_flight(choices, words, state, view)
    title = "Speed next turn" if view.clock > state.turn * IMPULSES else "Speed after"
    choices.show(words, previews.ENERGY, forecast.speed_bar(title, end))
    label = f"Fly {'a ' * (manoeuvre is not Manoeuvre.STRAIGHT)}{wording.MANOEUVRES[manoeuvre]}"
    commit = Commit("Leave the map") if end.fate else Commit(label, f"done {wording.when(state, view.clock)}")
    choices.show(words, previews.COMMIT, commit)


def _advise(
    choices: Choices, state: State, words: Words, levels: int, views: Mapping[Manoeuvre, Outlook]
) -> None:
    """Show a manoeuvre's warnings. In their absence, offer to keep straight or say how it ends."""
    plane, view = state.actor, views[Manoeuvre(words[1])]
    if notes := forecast.warnings(state, view):
        choices.show(words, previews.NOTES, notes)
        return
    end, has_shot = view.end, any(each.shot for each in views.values())
    is_idle = not levels and words[1] == Manoeuvre.STRAIGHT and not has_shot
    if is_idle and (runs := orders.straight_on(state, plane)):
        choices.show(words, STRAIGHT_ON, (str(plane.number), tuple(runs.items())))
        return
    result = Note(f"You come out {wording.flight(end.facing, end.altitude, end.speed)}.")
    in_reach = has_shot or any(each.risk for each in views.values())
    choices.show(words, previews.NOTES, (result,) if in_reach else (result, OUT_OF_REACH))


def _show_destinations(
    choices: Choices, height: str, views: Mapping[Manoeuvre, Outlook], odds: Mapping[Manoeuvre, Odds]
) -> None:
    """Put a hex where each manoeuvre ends. A shared hex stands for the chosen one, or else for the best."""
    ending: dict[Hex, list[Manoeuvre]] = {}
    for manoeuvre, view in views.items():
        ending.setdefault(view.end.hex, []).append(manoeuvre)
    for at, sharing in ending.items():
        areas = {
            each: (Area(f"1:{each}", pair(centre(at)), HEX_NAMES[each], odds.get(each)),) for each in sharing
        }
        best = max(sharing, key=lambda each: merit((views[each].shot, views[each].risk)))
        if len(sharing) == 1:
            choices.show((height,), previews.AREAS, areas[best])
            continue
        for chosen in Manoeuvre:
            choices.show((height, chosen.value), previews.AREAS, areas.get(chosen, areas[best]))
