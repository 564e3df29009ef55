"""MiG Alley Ace's rules reference. Its chapters are in templates/boards/mig_alley_ace/rules/."""

from games.boards.contract.reference import Reference, Table, Value
from games.boards.drawing.diagrams import Area, Diagram, Piece, hexes_within
from games.boards.mig_alley_ace import hangar
from games.boards.phrases import signed
from rules.core.hexes import Hex, in_arc
from rules.mig_alley_ace import catalogue
from rules.mig_alley_ace.speed import MOVES_IN
from rules.mig_alley_ace.state import IMPULSES
from rules.mig_alley_ace.tailing import TAILING_RANGE


def _impulse_table() -> Table:
    impulses = range(1, IMPULSES + 1)
    rows = [[f"Speed {speed}", *("●" * (n in moves) for n in impulses)] for speed, moves in MOVES_IN.items()]
    return Table("The impulses in which each speed moves", ["Impulse", *impulses], rows)


def _gun_table() -> Table:
    chart = hangar.gun_chart()
    basis = "reconstructed" if chart.reconstructed else "stated"
    rows = [
        [
            f"{each.ahead} ahead" + (f", {each.right} right" if each.right else "")
            if each.ahead or each.right
            else "Same hex",
            *(Value("–" if number == "-" else signed(number), basis) for number in each.by_facing),
        ]
        for each in chart.positions
    ]
    headings = ["Target’s place", "Same way", "60° right", "120° right", "Head-on", "120° left", "60° left"]
    return Table("Position, by the target’s heading", headings, rows)


def _tailing() -> Diagram:
    middle, hexes = Hex(0, -1), hexes_within(Hex(0, 0), TAILING_RANGE)
    tail = {place for place in hexes_within(middle, TAILING_RANGE) if in_arc(middle, 3, place)}
    return Diagram(
        "Tailing",
        "The Sabre is within three hexes of the MiG, behind it, and has it in front.",
        {*hexes, *tail},
        [Area(tail, "T", "the MiG’s tail", "warn")],
        [Piece(middle, -90, "mig-15", 1), Piece(Hex(-1, 1), -90, "f-86f")],
    )


def _figures() -> dict[str, object]:
    return {
        "impulses": _impulse_table(),
        "manoeuvres": hangar.manoeuvre_table(),
        "positions": _gun_table(),
        "damage": hangar.damage_table(),
        "tailing": _tailing(),
        "victory": catalogue.reconstructions()["victory"],
    }


REFERENCE = Reference(
    designer="a designer whom our copy does not name, built on Avalon Hill’s Mustangs",
    chapters={
        "overview": "The game in brief",
        "sequence": "Order of play",
        "speed": "Speed",
        "manoeuvres": "Manoeuvres",
        "control": "Losing control",
        "firing": "Guns",
        "criticals": "Damage",
        "break-off": "Leaving the fight",
        "loaded": "Loads",
        "spotting": "Spotting",
        "victory": "Winning",
        "setup": "Setting up",
        "notation": "Notation",
    },
    figures=_figures,
    hangar=hangar.listings,
)
