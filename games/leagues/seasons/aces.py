"""The aces' board, which ranks members by their kills."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, QuerySet, Sum

from games.leagues.models import Leg, Member, Tally
from games.play.store.rows import state_of
from rules.core.measures import kills_in

KILLS_FOR_AN_ACE = 5


def count(leg: Leg) -> None:
    """Store each side's kills from a leg's finished game, unless an organiser has entered them already."""
    if leg.game:
        kills = kills_in(leg.game.ruleset, state_of(leg.game))
        for side, entry in enumerate(leg.sides):
            Tally.objects.get_or_create(
                leg=leg, side=side, defaults={"member": entry.member, "kills": kills[side]}
            )


def enter(leg: Leg, kills: Sequence[int | None]) -> None:
    for side, (entry, number) in enumerate(zip(leg.sides, kills, strict=True)):
        if number is not None:
            created = {"kills": number, "member": entry.member}
            Tally.objects.update_or_create(
                leg=leg, side=side, defaults={"kills": number}, create_defaults=created
            )


def board(tallies: QuerySet[Tally]) -> QuerySet[Any]:
    """Return the members who have a kill, ordered by most kills and then by fewest games."""
    totals = Member.objects.filter(tallies__in=tallies).annotate(
        kills=Sum("tallies__kills"), games=Count("tallies")
    )
    return totals.filter(kills__gt=0).order_by("-kills", "games", "name")
