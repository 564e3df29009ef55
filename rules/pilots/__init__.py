"""The computer pilots that work for any ruleset. Nothing here knows a particular game."""

from collections.abc import Mapping

from rules.core.contract import AnyRuleset, InvalidData, Pilot
from rules.pilots.at_random import at_random
from rules.pilots.rookie import rookie
from rules.pilots.searching import ace, veteran

SLOW_PILOTS: Mapping[str, Pilot] = {"veteran": veteran, "ace": ace}
"""These pilots take too long for a request to wait on, so the site has them think in other processes."""


def pilots_for(ruleset: AnyRuleset) -> Mapping[str, Pilot]:
    """Return a game's pilots by name. The first is always quick, and is the default."""
    return {**ruleset.own_pilots(), "rookie": rookie, **SLOW_PILOTS, "random": at_random}


def pilot_named(ruleset: AnyRuleset, name: str) -> Pilot:
    pilots = pilots_for(ruleset)
    if name not in pilots:
        raise InvalidData(
            f"{ruleset.title} has no pilot called {name[:40]!r}. Choose from: {', '.join(pilots)}"
        )
    return pilots[name]
