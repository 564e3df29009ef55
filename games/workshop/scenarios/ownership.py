"""Who may see and change a player's scenario, and how it is saved."""

from games.play.refusals import Conflict, Forbidden, Missing
from games.players.limits import Limit
from games.players.models import Player
from games.workshop.models import OwnScenario
from games.workshop.scenarios.files import checked
from rules.core.contract import AnyRuleset, Json

MOST_SCENARIOS = 100
SAVES = Limit(60, "changes in the workshop")


def visible(scenario_id: str, viewer: Player | None) -> OwnScenario:
    found = OwnScenario.objects.filter(pk=scenario_id).select_related("owner", "club").first()
    if found and (found.shared or found.owner == viewer):
        return found
    if found and viewer and found.club and found.club.members.filter(player=viewer, left=False).exists():
        return found
    raise Missing("There is no such scenario, or its owner has not shared it.")


def owned(scenario_id: str, viewer: Player | None) -> OwnScenario:
    found = visible(scenario_id, viewer)
    if found.owner != viewer:
        raise Forbidden("Only its owner can change this scenario. You can make a copy of your own.")
    return found


def create(owner: Player, ruleset: AnyRuleset, data: Json) -> OwnScenario:
    if owner.scenarios.count() >= MOST_SCENARIOS:
        raise Conflict(f"A workshop holds at most {MOST_SCENARIOS} scenarios. Delete one first.")
    return revise(OwnScenario(owner=owner, ruleset_slug=ruleset.slug), data)


def revise(own: OwnScenario, data: Json) -> OwnScenario:
    """Save a scenario with new data. If that could not be played, raise `InvalidData` and save nothing."""
    SAVES.spend(own.owner_id)
    own.data = checked(own.ruleset, data)
    vars(own).pop("scenario", None)
    own.title = own.ruleset.scenario_title(own.scenario)
    own.save()
    return own
