"""Chooses the panel for the decision that is due, and lays out the simpler decisions."""

from games.boards import previews
from games.boards.contract import Choices, Group, Pick
from games.boards.previews import Note
from games.boards.spitfire.decisions import notes
from games.boards.spitfire.decisions.begin import begin_choices
from games.boards.spitfire.decisions.path import confirm_choices, path_choices
from games.boards.targeting import show_aims
from rules.spitfire import combat, formation
from rules.spitfire.actions import format_action
from rules.spitfire.flight import flight_of
from rules.spitfire.preview import mean_damage
from rules.spitfire.state import State


def choices(state: State) -> Choices:
    if (side := formation.regrouping(state)) is not None:
        return _form_choices(state, side)
    if state.stage == "fire":
        return _fire_choices(state)
    if flight := flight_of(state):
        return confirm_choices(flight) if flight.is_complete else path_choices(flight)
    return begin_choices(state)


def _fire_choices(state: State) -> Choices:
    shots = {f"fire {shot.target.id}": shot for shot in combat.worth_taking(state)}
    best = max(shots.values(), key=lambda shot: (notes.kill_chance(state, shot), mean_damage(state, shot)))
    picks = [*(Pick(word, shot.target.id) for word, shot in shots.items()), Pick("hold", "Hold fire")]
    found = Choices("spitfire", best.firer.id, [Group("Target", picks)])
    targets = {word: (shot.target.id, shot.target.hex) for word, shot in shots.items()}
    show_aims(found, best.firer.hex, targets, "hold")
    for word, shot in shots.items():
        found.offer((), word, f"range {shot.range}", shot is best)
        found.show((word,), previews.ATTACK, notes.attack(state, shot))
    found.offer((), "hold")
    return found


def _form_choices(state: State, side: int) -> Choices:
    forms = {format_action(form): form for form in formation.forms(state, side)}
    picks = []
    for word, form in forms.items():
        leader, *wingmen = form.order
        posts = f"{wingmen[0]} left, {wingmen[1]} right" if len(wingmen) > 1 else f"{wingmen[0]} follows"
        picks.append(Pick(word, f"{leader} leads, {posts}"))
    found = Choices("spitfire", state.flying(side)[0].id, [Group("Formation", picks)])
    astray = {}
    for word, form in forms.items():
        after = formation.regroup(state, side, form).state
        wingmen_now = map(after.plane, form.order[1:])
        astray[word] = [p.id for p in wingmen_now if not formation.on_station(p, after.plane(form.order[0]))]
    for word, names in astray.items():
        found.offer((), word, preferred=len(names) == min(map(len, astray.values())))
        text = f"Not yet in position: {', '.join(names)}." if names else "Everyone is in position already."
        found.show((word,), previews.NOTES, (Note(text, "warn" if names else ""),))
        found.show((word,), previews.COMMIT, "Form up")
    return found
