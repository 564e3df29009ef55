"""What the site asks of a game: the `Presenter` base class, and the data that its methods return."""

from collections.abc import Mapping

from games.boards.contract.choices import Choices, Exit, Group, Odds, OrderMenu, Pick, Words, rule_url
from games.boards.contract.frames import (
    Frame,
    Gauge,
    Piece,
    Sheet,
    Shot,
    Tag,
    Thumbnail,
    Trail,
    Wreck,
    looks,
    when_read,
)
from games.boards.contract.moments import SIDE_COLOURS, LogLine, Moment, events_in, without_undone
from games.boards.contract.presenter import AnyPresenter, Presenter
from games.boards.contract.table import (
    Card,
    Contact,
    Decider,
    Force,
    Ground,
    Label,
    Lookout,
    Mark,
    Overlay,
    Stakes,
)
from games.boards.forms.setup import SetupForm

Context = Mapping[str, object]
"""The variables for one of a game's own templates, which the shared code does not read."""
