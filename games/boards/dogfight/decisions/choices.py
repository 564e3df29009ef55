"""The three kinds of decision: setting up, moving, and firing outside one's own Phase."""

from games.boards import previews
from games.boards.contract import Choices, Group, Pick
from games.boards.dogfight import wording
from games.boards.dogfight.decisions.deploy import deploy_choices
from games.boards.dogfight.decisions.forecast import odds
from games.boards.dogfight.decisions.move import move_choices
from rules.dogfight.choices import deciding_unit
from rules.dogfight.encounters import is_fire_asked, pending_combat
from rules.dogfight.ruleset import Dogfight
from rules.dogfight.state import Phase, State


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
    combat, defending = pending_combat(state), state.attack is not None
    answers = {
        Pick("fire", "Fire"): combat,
        Pick("hold", "Hold fire"): combat.without_reply() if defending else combat.holding_fire(),
    }
    found.groups.append(Group("Guns", list(answers)))
    for pick, result in answers.items():
        found.offer((), pick.word)
        found.show((pick.word,), previews.ATTACK, odds(state.scenario, result, defending=defending))
        found.show((pick.word,), previews.COMMIT, pick.label)
