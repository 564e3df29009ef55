"""Saving a player's notepad, so that two tabs or devices never overwrite each other's text."""

from typing import Annotated

from msgspec import Meta, Struct

from games.planning.models import Notepad
from games.planning.shelf import writing
from games.play.models import Game
from games.play.refusals import Illegal
from games.players.models import Player
from games.players.names import many_lines

MOST_CHARACTERS = 10_000
DIVIDER = "— Written elsewhere —"


class Writing(Struct, kw_only=True):
    """A notepad as one tab has it. `version` is the one that the tab last read."""

    text: str
    shared: bool
    version: int
    tab: Annotated[str, Meta(pattern=r"\A[0-9a-z]{1,20}\Z")]
    serial: Annotated[int, Meta(ge=0, le=10**9)] = 0
    """The tab's count of its requests, by which one that was overtaken is known."""


def write(game: Game, player: Player, sent: Writing) -> Notepad:
    """Save a tab's text. Any newer text from elsewhere is kept too."""
    if len(text := many_lines(sent.text)) > MOST_CHARACTERS:
        raise Illegal(f"A notepad holds {MOST_CHARACTERS:,} characters, and this is {len(text):,}.")
    with writing(player):
        pad = Notepad.objects.get_or_create(game=game, owner=player)[0]
        if pad.tab == sent.tab and pad.serial > sent.serial:
            return pad
        # A tab that missed the answer to its own last save has an old version, but is not stale.
        is_stale = sent.version != pad.version and sent.tab != pad.tab
        if len(kept := both(text, pad.text) if is_stale else text) > 2 * MOST_CHARACTERS:
            raise Illegal("This and what was written elsewhere are too long together. Copy it, and reload.")
        # A stale tab must not share what was made private elsewhere.
        pad.shared = sent.shared and (pad.shared or not is_stale)
        is_as_sent = (kept, pad.shared) == (text, sent.shared)
        pad.text, pad.version = kept, pad.version + 1
        pad.tab, pad.serial = sent.tab if is_as_sent else "", sent.serial
        pad.save()
    return pad


def both(text: str, other: str) -> str:
    """Return a text, followed by each line of another that it lacks."""
    known = {*text.splitlines(), DIVIDER}
    missing = [line for line in other.splitlines() if line.strip() and line not in known]
    return "\n".join([text.rstrip(), "", DIVIDER, *missing]).lstrip() if missing else text
