"""What the last few turns leave on the map: trails, shots, and the places where hit flights dropped out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from games.boards.contract import Moment, Piece, Shot, Trail, Wreck, events_in
from games.boards.dogfight import wording
from games.boards.dogfight.geometry import BLOCK, BOX_WIDTH, STAND_OFF, place
from games.boards.drawing.projection import Place
from games.boards.phrases import percent
from rules.core.contract import Event
from rules.dogfight.board import Pose
from rules.dogfight.chances import chance_of
from rules.dogfight.events import Departed, Flew, Fought, Shifted
from rules.dogfight.scenario import Scenario
from rules.dogfight.state import Departure, State

TRAIL_TURNS, MOST_COMBATS = 4, 3


def memory(scenario: Scenario) -> int:
    """Return the rows that hold every flight's last four moves, with a spare each turn for return fire."""
    return TRAIL_TURNS * (scenario.flights[-1].stop + 1)


class History:
    """Reads the events of some moments. At the last of them, the bombers have flown `flown` columns."""

    def __init__(self, moments: Sequence[Moment[Scenario, State]], flown: int) -> None:
        self._state = moments[-1].state
        self._scenario, events = self._state.scenario, events_in(moments, Event)
        self._flown = flown - sum(event.columns for event in events if isinstance(event, Shifted))
        self._places: dict[int, list[Place]] = defaultdict(list)
        self._headings: dict[int, int] = {}
        self._combats: list[tuple[int, int, list[Shot]]] = []
        """Each combat on show: the side that was fired at, the columns flown by then, and the shots."""
        self._wrecks: list[Wreck] = []
        for event in events:
            self._read(event)
        self._back_edge = BLOCK * flown

    def trails(self, pieces: Mapping[int, Piece]) -> list[Trail]:
        trails = []
        for unit, places in self._places.items():
            each, piece = self._scenario.units[unit], pieces.get(unit)
            shown = [spot for spot in places[-TRAIL_TURNS - 1 :] if spot.east > self._back_edge]
            if len(shown) > 1 and (piece or self._state.counters[unit].hits):
                offset = piece.offset if piece and piece.offset else (0, 0)
                trails.append(Trail(wording.piece(self._scenario, unit), each.side, shown, offset=offset))
        return trails

    def shots(self) -> list[Shot]:
        return [shot for *_, shots in self._combats[-MOST_COMBATS:] for shot in shots]

    def wrecks(self) -> list[Wreck]:
        return [wreck for wreck in self._wrecks if wreck.place.east > self._back_edge]

    def _place(self, pose: Pose) -> Place:
        return place(pose.block, self._scenario.altitude, self._flown)

    def _read(self, event: Event) -> None:
        units = self._scenario.units
        match event:
            case Flew(unit, start, _, end):
                self._places[unit] = [*(self._places[unit] or [self._place(start)]), self._place(end)]
                self._headings[unit] = end.heading
                self._combats = [each for each in self._combats if each[0] != units[unit].side]
            case Shifted(columns):
                # Bombers without an escort make no move, so a shot at them lasts until their second shift.
                self._combats = [each for each in self._combats if each[1] == self._flown]
                self._flown += columns
            case Fought(combat, int(die)) if combat.unit in self._headings:
                shots = self._shots_of(event, die)
                self._combats.append((1 - shots[0].side, self._flown, shots))
            case Departed(unit, pose, Departure.FLIPPED) if self._state.counters[unit].hits:
                piece, label = wording.piece(self._scenario, unit), f"{units[unit].name} hit"
                self._wrecks.append(Wreck(piece, units[unit].side, self._place(pose), label))

    def _shots_of(self, fought: Fought, die: int) -> list[Shot]:
        """Return a combat's first shot, which has the label, and any return fire that hit."""
        scenario, combat = self._scenario, fought.combat
        middle, heading = self._places[combat.unit][-1], self._headings[combat.unit]
        gap = heading * BLOCK * STAND_OFF / BOX_WIDTH
        spots = {
            combat.unit: middle._replace(east=middle.east - gap),
            combat.enemy: middle._replace(east=middle.east + gap),
        }
        sides = (combat.unit, combat.enemy, combat.fire), (combat.enemy, combat.unit, combat.reply)
        fired = [(firer, target, volley) for firer, target, volley in sides if volley]
        first, *replies = (volley for *_, volley in fired)
        label = f"Guns {percent(chance_of(first))} · rolled {die} · {wording.result(first.hits(die))}"
        label += " · hit back" * any(volley.hits(die) for volley in replies)
        return [
            Shot(
                wording.piece(scenario, firer),
                scenario.units[firer].side,
                wording.piece(scenario, target),
                "guns",
                spots[firer],
                spots[target],
                "hit" if volley.hits(die) else "miss",
                "" if number else label,
            )
            for number, (firer, target, volley) in enumerate(fired)
            if number == 0 or volley.hits(die)
        ]
