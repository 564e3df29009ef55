"""A game joins the site by naming its presenter here."""

from games.boards.contract import AnyPresenter
from games.boards.contract.presenter import with_defaults
from games.boards.dogfight.presenter import DogfightPresenter
from games.boards.fighter_duel_lite.presenter import FighterDuelLitePresenter
from games.boards.jet_duel.presenter import JetDuelPresenter
from games.boards.mig_alley_ace.presenter import MigAlleyAcePresenter
from games.boards.spitfire.presenter import SpitfirePresenter

PRESENTERS: dict[str, AnyPresenter] = {
    "jet-duel": JetDuelPresenter(),
    "fighter-duel-lite": FighterDuelLitePresenter(),
    "dogfight": DogfightPresenter(),
    "mig-alley-ace": MigAlleyAcePresenter(),
    "spitfire": SpitfirePresenter(),
}


def presenter_for(ruleset: str) -> AnyPresenter:
    return with_defaults(PRESENTERS[ruleset])
