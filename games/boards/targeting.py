"""Picking a target for one aircraft's guns, on a map of flat-topped hexes."""

from collections.abc import Mapping

from games.boards import previews
from games.boards.contract import Choices, Words
from games.boards.drawing.hexmap import centre, pair
from games.boards.previews import Aim
from rules.core.hexes import Hex


def show_aims(
    choices: Choices, firer: Hex, targets: Mapping[str, tuple[str, Hex]], hold: str, before: Words = ()
) -> None:
    """Add previews that ring each target and label the commit button.

    `targets` maps each pick's word to the target's name and hex. `hold` is the word for not firing.
    `before` holds the words picked in any earlier groups.
    """
    labels = {word: f"Fire at {name}" for word, (name, _) in targets.items()} | {hold: "Hold fire"}
    for picked, label in labels.items():
        aims = tuple(
            Aim(f"{len(before)}:{word}", pair(centre(firer)), pair(centre(place)), word == picked)
            for word, (_, place) in targets.items()
        )
        choices.show((*before, picked), previews.AIM, aims)
        choices.show((*before, picked), previews.COMMIT, label)
