"""Keeping a player's aircraft and missiles."""

from games.play.refusals import Conflict
from games.players.models import Player
from games.workshop.kinds import MISSILES, Kind
from games.workshop.models import Design
from games.workshop.rating_forms import carried_by
from rules.core.contract import Json

MOST_DESIGNS = 200


def on_offer(kind: Kind, player: Player | None) -> dict[str, Json]:
    """By name: the player's own, and then the game's, which one of theirs with the same name replaces."""
    own = {each.name: each.data for each in player.designs.filter(kind=kind.slug)} if player else {}
    stock = (kind.original(slug) for slug in kind.stock())
    return own | {each["name"]: each for each in stock if each["name"] not in own}


def missiles_of(player: Player | None) -> dict[str, Json]:
    return on_offer(MISSILES, player)


def missiles_for(aircraft: Json, player: Player | None) -> dict[str, Json]:
    """Return the missiles that an aircraft's form offers. Those that it carries keep their names.

    If the player has since edited one of them, the edited one is a further choice.
    """
    offered, carried = missiles_of(player), carried_by(aircraft)
    edited = {
        name: offered[name] for name, missile in carried.items() if offered.get(name, missile) != missile
    }
    return offered | carried | {f"{name} (as it is now)": missile for name, missile in edited.items()}


def keep(owner: Player, kind: Kind, ratings: Json, design: Design | None = None) -> Design:
    if (
        owner.designs.filter(kind=kind.slug, name=ratings["name"])
        .exclude(pk=design.pk if design else 0)
        .exists()
    ):
        raise Conflict(
            f"You have another {kind.slug} called “{ratings['name']}”. Give this one its own name."
        )
    if design is None and owner.designs.count() >= MOST_DESIGNS:
        raise Conflict(f"A workshop holds at most {MOST_DESIGNS} aircraft and missiles. Delete some first.")
    design = design or Design(owner=owner, kind=kind.slug)
    design.name, design.data = ratings["name"], ratings
    design.save()
    return design
