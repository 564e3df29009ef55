"""Every presenter's happenings tell the same game as its frames, in every scenario."""

from itertools import pairwise

import pytest

from games.boards.contract import Moment
from games.boards.contract.film import Fire, Launch, Loss, Move, counted_by
from games.boards.registry import PRESENTERS
from rules.jet_duel.events import LeftBoard, TurnBegan
from tests.rules.playouts import SEATINGS, playout_of


@pytest.fixture(
    scope="module", params=[s for s in SEATINGS if s.ruleset in PRESENTERS and s.label == "rookie"], ids=str
)
def rows(request):
    """Each row's pieces by their IDs, and its happenings."""
    playout = playout_of(request.param)
    presenter = PRESENTERS[playout.ruleset.slug]
    moments = [Moment(playout.ruleset, playout.scenario, row) for row in playout.record().rows]
    return [
        ({piece.id: piece for piece in presenter.frame([each]).pieces}, list(presenter.happenings(each)))
        for each in moments
    ]


def test_the_happenings_lead_from_each_frame_to_the_next(rows):
    for (before, _), (after, happenings) in pairwise(rows):
        places, gone = {name: piece.place for name, piece in before.items()}, set()
        for each in happenings:
            if isinstance(each, Move):
                if len(each.places) > 1 and each.piece in places:
                    assert each.places[0] == pytest.approx(places[each.piece])
                places[each.piece] = each.places[-1]
            elif isinstance(each, Loss):
                gone.add(each.piece)
        assert gone & set(before) == set(before) - set(after)
        for name in set(before) & set(after):
            assert places[name] == pytest.approx(after[name].place)


def test_time_never_runs_back_and_shots_are_between_enemies(rows):
    times = [each.time for _, happenings in rows for each in happenings]
    assert times == sorted(times)
    assert 0 <= times[0] <= 1
    sides = {name: piece.side for pieces, _ in rows for name, piece in pieces.items()}
    for _, happenings in rows:
        for each in happenings:
            if isinstance(each, Fire | Launch):
                assert sides[each.piece] == 1 - sides[each.target]


def test_events_before_a_new_turn_belong_to_the_turn_before():
    events = [LeftBoard(141), TurnBegan(8), LeftBoard(143)]
    assert [turn for turn, _ in counted_by(TurnBegan, events, 8)] == [7, 8, 8]
