"""The games that can be played. A new ruleset joins the site and the conformance suite here."""

from rules.core.contract import AnyRuleset, InvalidData
from rules.dogfight.ruleset import Dogfight
from rules.fighter_duel_lite.ruleset import FighterDuelLite
from rules.jet_duel.ruleset import JetDuel
from rules.mig_alley_ace.ruleset import MigAlleyAce
from rules.spitfire.ruleset import Spitfire

RULESETS: dict[str, AnyRuleset] = {}
"""Every game by its slug, in the order that the site lists them."""


def register(ruleset: AnyRuleset) -> None:
    """Add a game to this process. Worker processes know only the games that this module registers."""
    if ruleset.slug in RULESETS:
        raise ValueError(f"A game called {ruleset.slug!r} is already registered")
    RULESETS[ruleset.slug] = ruleset


def ruleset_named(slug: str) -> AnyRuleset:
    if slug not in RULESETS:
        raise InvalidData(f"There is no game called {slug[:40]!r}. Choose from: {', '.join(RULESETS)}")
    return RULESETS[slug]


register(JetDuel())
register(FighterDuelLite())
register(Dogfight())
register(MigAlleyAce())
register(Spitfire())
