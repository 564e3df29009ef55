"""Every jet and missile, for the hangar."""

from games.boards.contract.reference import Entry, Listing
from games.boards.jet_duel.reference.hangar_ratings import MISSILE_RATINGS, RATINGS
from rules.jet_duel import catalogue

SPRITE = "art/jets.svg"


def listings() -> list[Listing]:
    jets = [
        Entry(jet.slug, jet.name, [rating.of(jet) for rating in RATINGS.values()], jet.family)
        for jet in catalogue.aircraft().values()
    ]
    missiles = [
        Entry(missile.slug, missile.name, [rating.of(missile) for rating in MISSILE_RATINGS])
        for missile in sorted(catalogue.missiles().values(), key=lambda missile: missile.name)
    ]
    return [
        Listing("jets", "Jets", list(RATINGS.values()), jets, SPRITE),
        Listing("missiles", "Missiles", MISSILE_RATINGS, missiles),
    ]
