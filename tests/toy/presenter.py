"""How Tail Chase looks. It has no template, style sheet or script of its own."""

from collections.abc import Iterator, Sequence

from games.boards.contract import Choices, Group, LogLine, Moment, Pick, Presenter, events_in
from games.boards.contract.frames import Frame, Piece, Tag, Thumbnail
from games.boards.contract.reference import Reference
from games.boards.contract.table import Card, Contact, Decider, Force, Ground, Lookout, Overlay
from games.boards.drawing.diagrams import hexes_within
from games.boards.drawing.hexmap import bounds, centre, outline
from games.boards.drawing.pictures import Tile, face_off
from games.boards.drawing.projection import HexScale
from games.boards.phrases import contact
from rules.core.hexes import Hex
from tests.toy.ruleset import GUN_RANGE, HITS_ON, RADIUS, SEATS, Flew, Scenario, State, Steer, TailChase

HEXES, HEIGHT = HexScale(across=250), 3000
BOARD = hexes_within(Hex(0, 0), RADIUS)
FAMILIES = "phantom", "mig-21"
GUNS = Overlay("guns", "Guns", "weapon")
RULES = {
    "setup": "The jets start at opposite edges, facing each other. Blue flies first.",
    "flying": "A jet may turn by one hexside. It then flies one hex, unless that would leave the board.",
    "firing": f"It then fires at a jet up to {GUN_RANGE} hexes ahead, and scores a hit on {HITS_ON} or more.",
    "notation": "An action is left, ahead or right.",
}


def pieces(state: State) -> list[Piece]:
    return [
        Piece(
            id=name,
            side=side,
            name=name,
            family=FAMILIES[side],
            place=HEXES.place(jet.hex, HEIGHT),
            heading=60 * jet.facing,
            tag=Tag(name),
        )
        for side, (name, jet) in enumerate(zip(SEATS, state.jets, strict=True))
    ]


class TailChasePresenter(Presenter[Scenario, State]):
    quick_scenario = "merge"
    reference = Reference("the authors of this site", {slug: slug.title() for slug in RULES}, texts=RULES)
    overlay_switches = (GUNS,)

    def card(self, scenario: Scenario) -> Card[Scenario]:
        picture = Tile(face_off([family] for family in FAMILIES), "sea")
        forces = [Force(name, "One jet") for name in SEATS]
        return Card(scenario, scenario.title, "The jet that scores more hits wins.", picture, forces)

    def progress(self, state: State) -> str:
        return f"Move {state.moves} of {2 * state.scenario.turns}"

    def ground(self, state: State) -> Ground:
        return Ground(bounds([centre(place) for place in BOARD], margin=30), outline(BOARD), "sea")

    def frame(self, moments: Sequence[Moment[Scenario, State]]) -> Frame:
        return Frame(HEXES.projection(), pieces(moments[-1].state))

    def thumbnail(self, state: State) -> Thumbnail:
        return Thumbnail(HEXES.projection(), pieces(state), "sea")

    def log(self, moment: Moment[Scenario, State]) -> Iterator[LogLine]:
        for flew in events_in([moment], Flew):
            yield LogLine(f"flies {flew.steer}", SEATS[flew.side], flew.side, rule="flying")
            if flew.die:
                text = "hits" if flew.die >= HITS_ON else "misses"
                yield LogLine(text, SEATS[flew.side], flew.side, [flew.die], rule="firing", tone="loud")

    def choices(self, state: State) -> Choices:
        choices = Choices(TailChase.slug, groups=[Group("Fly", [Pick(way, way.title()) for way in Steer])])
        for way in Steer:
            choices.offer((), way, preferred=way is Steer.AHEAD)
        return choices

    def decider(self, state: State) -> Decider:
        side = state.moves % 2
        jet, enemy = state.jets[side], state.jets[1 - side]
        seen = Contact(SEATS[1 - side], 1 - side, contact(jet.hex, 60 * jet.facing - 90, enemy.hex, 0))
        return Decider(SEATS[side], "", "Turn towards the enemy.", [Lookout("", [seen])])

    def overlays(self, state: State, piece: str) -> dict[Overlay, str]:
        jet = state.jets[SEATS.index(piece) if piece in SEATS else state.moves % 2]
        return {GUNS: outline([jet.hex.toward(jet.facing, hexes + 1) for hexes in range(GUN_RANGE)])}
