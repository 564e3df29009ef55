"""What the table shows of a flight once it is picked: its ghost, height, notes, energy and button."""

from collections.abc import Iterator
from typing import NamedTuple

from games.boards.contract import Choices, Words
from games.boards.contract.choices import Odds
from games.boards.jet_duel.decisions.energy import FlightEnergy
from games.boards.jet_duel.decisions.ghosts import ghost
from games.boards.jet_duel.decisions.heights import HEIGHTS, steps_hint
from games.boards.jet_duel.decisions.notes import Narrator, either_way
from games.boards.jet_duel.geometry import PROJECTION, bearing, place
from games.boards.phrases import percent
from games.boards.previews import COMMIT, ENERGY, GHOST, NOTES, PROFILE, Commit, Height, Note, fitted
from rules.jet_duel.actions import Turn, Vertical
from rules.jet_duel.chances import Ending, Foresight
from rules.jet_duel.forks import may_attack
from rules.jet_duel.gunfire import guns_bar
from rules.jet_duel.launching import guidance_bar
from rules.jet_duel.preview import FlightPreview
from rules.jet_duel.routes import Route

OUT_OF_REACH = Note("No enemy can be hit, or can hit you, after any of these moves.", aid=True)
GENTLE = Note("A gentle turn is harder to make, but it costs less energy and leaves your guns free.")
SHAKEN = Note("You cannot attack in this move.", "warn", "A near miss has shaken you.")
STOPS_SHORT = Note("Stopping short takes at least 3 points of braking.")


class Flight(NamedTuple):
    """A legal flight, with the best ending of each of its results."""

    words: Words
    turn: Turn | None
    route: Route
    preview: FlightPreview
    endings: list[Ending]
    shot: float
    risk: float

    @property
    def odds(self) -> Odds:
        return Odds.of(self.shot, self.risk)


class Forecast:
    """Previews each of a decision's flights, in the light of what the others offer and risk."""

    def __init__(self, foresight: Foresight, flights: list[Flight]) -> None:
        self.state, self.jet = foresight.state, foresight.state.mover
        self.narrator, self.energy = Narrator(foresight), FlightEnergy(self.state)
        self.projection = PROJECTION
        threats = [ending.threat for flight in flights for ending in flight.endings if ending.threat]
        self.escape = self.narrator.escape(max(threats)) if threats else None
        self.best = max(flights, key=lambda each: each.shot)
        self.armed_heights = {each.words[0] for each in flights if each.shot}
        self.is_quiet = not threats and not self.best.shot

    def show(self, choices: Choices, flight: Flight) -> None:
        jet, words, show, prospects = self.jet, flight.words, choices.show, flight.preview.prospects
        hoped = prospects[0].jet
        may_fire, end = not guns_bar(hoped, prospects[0].move), place(hoped.hex, hoped.altitude)
        show(
            words, GHOST, ghost(jet.aircraft.family, jet.heading, flight.route.path, hoped.heading, may_fire)
        )
        show(words, PROFILE, Height.of(self.projection, end, bearing(hoped.heading), 1 if may_fire else None))
        show(words, NOTES, fitted(self._notes(flight)))
        attacks = [may_attack(self.state, end.jet, end.move) for end in prospects]
        show(words, ENERGY, self.energy.bar(prospects, attacks))
        then = "then throttle and fire" * any(attacks)
        show(words, COMMIT, Commit("Fly and roll" if flight.preview.roll else "Fly", then))

    def _notes(self, flight: Flight) -> Iterator[Note | None]:
        narrator, endings = self.narrator, flight.endings
        yield either_way([narrator.edge(each.jet) for each in endings])
        if self.jet.launch:
            ends = zip(flight.preview.prospects, endings, strict=True)
            yield either_way(
                [
                    narrator.arrival(each, not guidance_bar(self.state, end.jet, end.move))
                    for end, each in ends
                ]
            )
        yield either_way([narrator.shot(each) for each in endings], ", even if the turn fails")
        yield either_way([narrator.threat(each.threat) for each in endings]) or self.escape
        yield either_way([narrator.lapse(each.jet) for each in endings])
        yield SHAKEN if self.jet.shaken else None
        if self.best.shot and flight.words[0] not in self.armed_heights:
            height = Vertical(self.best.words[0])
            way = f"{HEIGHTS[height].label} {steps_hint(self.jet, height)}".strip()
            yield Note(
                f"“{way}” gives {percent(self.best.shot)}.",
                "good",
                "A shot is open at another height:",
                aid=True,
            )
        yield STOPS_SHORT if flight.route.stops_short else None
        yield GENTLE if flight.turn and flight.turn.gentle else None
        yield OUT_OF_REACH if self.is_quiet else None
