"""The three kinds of decision: setting up, moving, and firing outside one's own Phase."""

from games.boards import previews
from games.boards.contract import Choices, Group, Odds, Pick
from games.boards.dogfight import wording
from games.boards.dogfight.decisions.deploy import deploy_choices
from games.boards.dogfight.decisions.forecast import combat_note, rolls_hint
from games.boards.dogfight.decisions.move import move_choices
from games.boards.previews import Commit
from rules.dogfight.chances import answer_chances
from rules.dogfight.choices import deciding_unit
from rules.dogfight.encounters import is_fire_asked, pending_combat
from rules.dogfight.ruleset import Dogfight
from rules.dogfight.state import Phase, State

ANSWERS = Pick("fire", "Fire"), Pick("hold", "Hold fire")


def choices(state: State) -> Choices:
    found = Choices(Dogfight.slug, wording.piece(state.scenario, deciding_unit(state)))
    if state.phase is Phase.SET_UP:
        deploy_choices(found, state)
    elif is_fire_asked(state):
        _fire_choices(found, state)
    else:
        move_choices(found, state)
    return found


def _fire_choices(found: Choices, state: State) -> None:
    combat = pending_combat(state)
    if state.attack:
        enemy, own, incoming = combat.unit, combat.reply, combat.fire
    else:
        enemy, own, incoming = combat.enemy, combat.fire, combat.reply
    found.groups.append(Group("Guns", ANSWERS, f"You meet {wording.called(state.scenario, enemy)} head-on"))
    for pick, volley in zip(ANSWERS, (own, None), strict=True):
        odds = Odds.of(*answer_chances(state, fires=volley is not None))
        found.offer((), pick.word, rolls_hint(volley), preferred=volley is not None, odds=odds)
        found.show((pick.word,), previews.NOTES, (combat_note(state.scenario, enemy, volley, incoming),))
        found.show((pick.word,), previews.COMMIT, Commit("Fire and roll" if volley else "Hold fire"))
