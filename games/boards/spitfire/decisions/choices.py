"""Chooses the panel for the decision that is due, and lays out the simpler decisions."""

from games.boards import previews
from games.boards.contract import Choices, Group, Pick
from games.boards.contract.choices import Odds
from games.boards.previews import Note
from games.boards.spitfire import wording
from games.boards.spitfire.decisions import notes
from games.boards.spitfire.decisions.begin import begin_choices
from games.boards.spitfire.decisions.finish import confirm_choices
from games.boards.spitfire.decisions.path import path_choices
from games.boards.targeting import show_aims
from rules.spitfire import combat, formation
from rules.spitfire.actions import format_action
from rules.spitfire.chances import danger_while_firing
from rules.spitfire.flight import flight_of
from rules.spitfire.forecast import BlindForecast, Forecast
from rules.spitfire.preview import strength
from rules.spitfire.state import State


def choices(state: State, weighing: type[Forecast] = Forecast) -> Choices:
    if (side := formation.regrouping(state)) is not None:
        return _form_choices(state, side)
    if state.stage == "fire":
        return _fire_choices(state)
    forecast = weighing(state, state.to_move()[0])
    if flight := flight_of(state):
        return confirm_choices(flight, forecast) if flight.is_complete else path_choices(flight, forecast)
    return begin_choices(forecast)


def unaided_choices(state: State) -> Choices:
    return choices(state, BlindForecast)


def _fire_choices(state: State) -> Choices:
    shots = {f"fire {shot.target.id}": shot for shot in combat.worth_taking(state)}
    best = max(shots.values(), key=lambda shot: (notes.kill_chance(state, shot), strength(state, shot)))
    targets = {word: (wording.name(state.scenario, s.target.id), s.target.hex) for word, s in shots.items()}
    picks = [*(Pick(word, name) for word, (name, _) in targets.items()), Pick("hold", "Hold fire")]
    found = Choices(
        "spitfire", best.firer.id, [Group("Target", picks, "One six-sided die. Low rolls are best")]
    )
    show_aims(found, best.firer.hex, targets, "hold")
    risk, danger = danger_while_firing(state, best.firer)
    warnings = (notes.danger_note(state, danger, danger in combat.shots(state)),) if danger else ()
    for word, shot in shots.items():
        roll = wording.roll_to_hit(state.chart(shot.firer).damage(shot.gun, shot.range))
        found.offer((), word, roll, shot is best, odds=Odds.of(strength(state, shot).chance, risk.chance))
        found.show((word,), previews.ATTACK, notes.attack(state, shot))
        found.show((word,), previews.NOTES, warnings)
    found.offer((), "hold", odds=Odds.of(0, risk.chance))
    advice = Note("Ammunition never runs out, so holding fire saves nothing.")
    found.show(("hold",), previews.NOTES, (*warnings, advice))
    return found


def _form_choices(state: State, side: int) -> Choices:
    forms = {format_action(form): form for form in formation.forms(state, side)}
    names = {plane.id: wording.name(state.scenario, plane.id) for plane in state.flying(side)}
    leaders = [Pick(each, names[each]) for each in dict.fromkeys(form.order[0] for form in forms.values())]
    wingmen = [Pick(word, names[form.order[1]]) for word, form in forms.items()]
    groups = [Group("Leader", leaders), Group("Left wingman", wingmen, "The other flies on the right")]
    found = Choices("spitfire", state.flying(side)[0].id, groups)
    astray = {}
    for word, form in forms.items():
        leader, *others = map(formation.regroup(state, side, form).state.plane, form.order)
        astray[word] = [names[plane.id] for plane in others if not formation.on_station(plane, leader)]
    for number, word in enumerate(sorted(forms, key=lambda each: len(astray[each]))):
        leader_id, *others_ids = forms[word].order
        is_best = leader_id not in found.tree
        if is_best:
            found.offer((), leader_id, "leads", not number)
        found.offer(
            (leader_id,), word, "on the left" if len(others_ids) > 1 else "follows", is_best, action=word
        )
        note = Note("Everyone is in position already.", "good")
        if astray[word]:
            note = Note(
                f"That leaves {' and '.join(astray[word])} to catch up.", "warn", "Not yet in position."
            )
        found.show((leader_id, word), previews.NOTES, (note,))
        found.show((leader_id,), previews.COMMIT, "Form up")
    return found
