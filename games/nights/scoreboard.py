"""A night's people and boards, read once, with the pairings and the standings that follow from them."""

from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter

from django.utils.functional import cached_property

from games.leagues.formats import sides
from games.leagues.formats.registry import SWISS
from games.leagues.formats.stages import EntryState, Pairing, StageState
from games.leagues.formats.standings import Standing, standings
from games.nights.models import Attendee, Board, Night
from games.players.models import Player

FORMAT = replace(SWISS, roll_call=True)


@dataclass(frozen=True)
class Place:
    attendee: Attendee
    standing: Standing


class Scoreboard:
    """It caches its sums, so build a new one after any change."""

    def __init__(self, night: Night) -> None:
        self.night = night
        # Boards are read first, so that everyone on them is found even by a reader who holds no lock.
        self.boards = list(night.boards.all())
        self.attendees = {each.pk: each for each in night.attendees.all()}
        for board in self.boards:
            board.first = self.attendees[board.first_id]
            board.second = self.attendees[board.second_id] if board.second_id else None

    @cached_property
    def people(self) -> list[Attendee]:
        return [each for each in self.attendees.values() if not each.pilot]

    @cached_property
    def present(self) -> list[Attendee]:
        return [each for each in self.people if each.is_here]

    @property
    def has_enough(self) -> bool:
        """Whether a round could start with those who are present."""
        return len(self.present) >= 2

    @property
    def latest(self) -> list[Board]:
        return [board for board in self.boards if board.round == self.night.round]

    @property
    def rounds(self) -> list[tuple[int, list[Board]]]:
        """Each round's number and boards, with the latest round first."""
        return [(number, list(boards)) for number, boards in groupby(self.boards, attrgetter("round"))][::-1]

    @property
    def game_ids(self) -> list[str]:
        return [board.game_id for board in self.boards if board.game_id]

    @property
    def open_boards(self) -> list[Board]:
        return [board for board in self.boards if board.is_open]

    def attendee_of(self, player: Player | None) -> Attendee | None:
        return next((each for each in self.people if player and each.player_id == player.pk), None)

    def board_of(self, attendee: Attendee | None) -> Board | None:
        """Return someone's board in the latest round."""
        return next((board for board in self.latest if attendee in board.sides), None)

    @cached_property
    def places(self) -> list[Place]:
        """The standings of everyone who is present or has been paired. Leaving costs nobody their place."""
        paired = {each for board in self.boards for each in board.sides}
        entered = [each for each in self.attendees.values() if each.is_here or each in paired]
        stage = self._stage([EntryState(each.pk, each.name, stands_in=bool(each.pilot)) for each in entered])
        return [Place(self.attendees[row.entry.id], row) for row in standings(stage)]

    @property
    def champion(self) -> Attendee | None:
        return self.places[0].attendee if self.night.is_over and self.boards else None

    @property
    def best_board(self) -> Board | None:
        """The board that had the best moment of the night."""
        worths = {board: highlight.worth for board in self.boards if (highlight := board.highlight)}
        return max(worths, key=worths.__getitem__, default=None)

    def pairings(self, stand_in: Attendee | None) -> list[Pairing]:
        """Pair those who are present for the next round. Whoever would have the bye meets the `stand_in`."""
        everyone = {*self.attendees.values(), *filter(None, [stand_in])}
        stage = self._stage(
            [EntryState(each.pk, each.name, None, not each.is_here, bool(each.pilot)) for each in everyone]
        )
        return [
            sides.seat(stage, (first, stand_in.pk), 1) if second is None and stand_in else (first, second)
            for first, second in FORMAT.pair(stage)
        ]

    def _stage(self, entries: list[EntryState]) -> StageState:
        fixtures = [board.state for board in self.boards]
        return StageState(FORMAT, entries, fixtures, swiss_rounds=self.night.rounds)
