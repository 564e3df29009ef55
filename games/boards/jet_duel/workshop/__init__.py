"""What players can make in Jet Duel: set-ups, jets and missiles, and starting places."""

from games.boards.contract.workshop import Workshop
from games.boards.jet_duel.workshop.kinds import JETS, MISSILES
from games.boards.jet_duel.workshop.places import JetPlacesForm
from games.boards.jet_duel.workshop.sheets import JetSheets

WORKSHOP = Workshop([JETS, MISSILES], {JETS.slug: JetSheets()}, JetPlacesForm)
