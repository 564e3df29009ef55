"""Paint every airframe into static/art/aircraft. Run `python -m scenery.aircraft`."""

from pathlib import Path

from games.boards.drawing.aircraft import FOLDER
from games.boards.drawing.aircraft.airframe import airframes
from scenery.aircraft.painting import art_of

if __name__ == "__main__":
    for name, airframe in airframes().items():
        Path("static", FOLDER, f"{name}.svg").write_text(art_of(airframe), encoding="utf-8", newline="\n")
