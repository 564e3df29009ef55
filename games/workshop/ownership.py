"""Whose scenarios are whose, and what becomes of a workshop when its owner asks for their data."""

from django.dispatch import receiver

from games.play.refusals import Conflict, Forbidden, Missing
from games.players.limits import Limit
from games.players.models import Player
from games.players.signals import departing, exporting
from games.workshop.kinds import KINDS
from games.workshop.models import OwnScenario
from games.workshop.scenario_files import checked, write_file
from rules.core.contract import AnyRuleset, Json
from rules.core.data import dump, load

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
    """Raises `InvalidData`, and changes nothing, if it could not be played."""
    SAVES.spend(own.owner_id)
    own.data = checked(own.ruleset, data)
    vars(own).pop("scenario", None)
    own.title = own.ruleset.scenario_title(own.scenario)
    own.save()
    return own


@receiver(exporting)
def export(player: Player, **signal: object) -> dict[str, object]:
    files = [
        {"ruleset": own.ruleset_slug, "toml": write_file(own.ruleset, own.data)}
        for own in player.scenarios.all()
    ]
    designs = [
        {"kind": each.kind, "data": dump(load(each.data, KINDS[each.kind].struct))}
        for each in player.designs.all()
    ]
    return {"aircraft": designs, "scenarios": files}


@receiver(departing)
def forget(player: Player, **signal: object) -> None:
    for things in (player.balance_runs, player.scenarios, player.designs):
        things.all().delete()
