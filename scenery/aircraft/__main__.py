"""Write every airframe's pictures and mesh into static/art/aircraft. Run `python -m scenery.aircraft`."""

from pathlib import Path

from games.boards.drawing.aircraft import FOLDER
from games.boards.drawing.aircraft.airframe import airframes
from scenery.aircraft.painting import art_of
from scenery.aircraft.solids import solid_of

if __name__ == "__main__":
    for name, airframe in airframes().items():
        for kind, text in ("svg", art_of(airframe)), ("json", solid_of(airframe)):
            Path("static", FOLDER, f"{name}.{kind}").write_text(text, encoding="utf-8", newline="\n")
