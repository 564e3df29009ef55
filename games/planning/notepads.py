"""Saving a player's notepad, so that two tabs or devices never overwrite each other's text."""

from games.planning.models import Notepad
from games.planning.shelf import writing
from games.play.models import Game
from games.play.refusals import Illegal
from games.players.models import Player
from games.players.names import many_lines

MOST_CHARACTERS = 10_000
DIVIDER = "— Written elsewhere —"


def write(game: Game, player: Player, text: str, shared: bool, version: int, tab: str) -> Notepad:
    """Save the text of a tab that last read this `version`. Any newer text from elsewhere is kept too."""
    if len(text := many_lines(text)) > MOST_CHARACTERS:
        raise Illegal(f"A notepad holds {MOST_CHARACTERS:,} characters, and this is {len(text):,}.")
    with writing(player):
        pad = Notepad.objects.get_or_create(game=game, owner=player)[0]
        # A tab that missed the answer to its own last save has an old version, but is not stale.
        is_stale = version != pad.version and not (tab and tab == pad.tab)
        if len(kept := both(text, pad.text) if is_stale else text) > 2 * MOST_CHARACTERS:
            raise Illegal("This and what was written elsewhere are too long together. Copy it, and reload.")
        pad.text, pad.tab, pad.version = kept, tab if kept == text else "", pad.version + 1
        # A stale tab must not share what was made private elsewhere.
        pad.shared = shared and (pad.shared or not is_stale)
        pad.save()
    return pad


def both(text: str, other: str) -> str:
    """Return a text, followed by each line of another that it lacks."""
    known = {*text.splitlines(), DIVIDER}
    missing = [line for line in other.splitlines() if line.strip() and line not in known]
    return "\n".join([text.rstrip(), "", DIVIDER, *missing]).lstrip() if missing else text
