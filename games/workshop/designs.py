"""A player's designs: their own aircraft and missiles, of the kinds that the games' presenters declare."""

from collections.abc import Iterable

from django.db import transaction

from games.boards.contract.workshop import MOST_DESIGNS, Kind, Reading
from games.boards.forms.ratings import carried_by
from games.boards.registry import PRESENTERS, presenter_for
from games.play.refusals import Conflict
from games.players.models import Player
from games.workshop.models import Design
from rules.core.contract import Json

KINDS = {kind.slug: kind for game in PRESENTERS for kind in presenter_for(game).workshop.kinds}
SHEETS = {slug: each for game in PRESENTERS for slug, each in presenter_for(game).workshop.sheets.items()}


def flown_in(ruleset: str) -> Kind | None:
    """Return the kind of aircraft that a game's scenarios hold, if players can rate them."""
    return next((kind for kind in KINDS.values() if kind.ruleset == ruleset and kind.place), None)


def on_offer(kind: Kind, player: Player | None) -> dict[str, Json]:
    """Return a player's designs and then the built-in ones, by name. If names clash, the player's wins."""
    own = {each.name: each.data for each in player.designs.filter(kind=kind.slug)} if player else {}
    stock = (kind.original(slug) for slug in kind.stock())
    return own | {each["name"]: each for each in stock if each["name"] not in own}


def parts_for(kind: Kind, design: Json, player: Player | None) -> dict[str, Json]:
    """Return the parts, such as missiles, that a design's form offers, by name.

    A design holds its own copy of each part that it carries, and that copy keeps the name. If the player has
    since edited the part, the edited version is offered too, as "NAME (as it is now)".
    """
    offered, carried = on_offer(kind.carries, player) if kind.carries else {}, carried_by(kind, design)
    edited = {name: offered[name] for name, part in carried.items() if offered.get(name, part) != part}
    return offered | carried | {f"{name} (as it is now)": part for name, part in edited.items()}


def keep(owner: Player, kind: Kind, ratings: Json, design: Design | None = None) -> Design:
    """Save ratings over `design` or as a new design. Refuse a name that is taken, or a full workshop."""
    others = owner.designs.exclude(pk=design.pk if design else 0)
    if others.filter(kind=kind.slug, name=ratings["name"]).exists():
        raise Conflict(
            f"You have another {kind.slug} called “{ratings['name']}”. Give this one its own name."
        )
    if design is None and owner.designs.count() >= MOST_DESIGNS:
        raise Conflict(f"A workshop holds at most {MOST_DESIGNS} aircraft and missiles. Delete some first.")
    design = design or Design(owner=owner, kind=kind.slug)
    design.name, design.data = ratings["name"], ratings
    design.save()
    return design


def read_designs(kind: Kind, sheet: bytes | str, player: Player | None, encoding: str = "") -> Reading:
    """Read designs from a spreadsheet or pasted rows, which may refer to the player's or built-in designs."""
    return SHEETS[kind.slug].read(sheet, encoding, on_offer(kind, player), parts_for(kind, {}, player))


@transaction.atomic
def keep_all(owner: Player, kind: Kind, designs: Iterable[Json]) -> None:
    """Save these designs. Each replaces the owner's design of the same name, ignoring case."""
    own = {design.name: design for design in owner.designs.filter(kind=kind.slug)}
    folded = {name.casefold(): design for name, design in own.items()}
    for each in designs:
        keep(owner, kind, each, own.get(each["name"]) or folded.get(each["name"].casefold()))
