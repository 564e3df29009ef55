"""What the site asks of a game: the `Presenter` base class, and the data that its methods return."""

from games.boards.contract.choices import Choices, Exit, Group, OrderMenu, Pick, Words, rule_url
from games.boards.contract.moments import SIDE_COLOURS, LogLine, Moment, without_undone
from games.boards.contract.presenter import AnyPresenter, Context, Presenter
from games.boards.contract.setup import SetupForm

__all__ = [
    "SIDE_COLOURS",
    "AnyPresenter",
    "Choices",
    "Context",
    "Exit",
    "Group",
    "LogLine",
    "Moment",
    "OrderMenu",
    "Pick",
    "Presenter",
    "SetupForm",
    "Words",
    "rule_url",
    "without_undone",
]
