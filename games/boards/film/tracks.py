"""The paths that aircraft fly in a line, which the plan and the 3D view draw dashed beside the real game."""

from collections.abc import Sequence

from msgspec import Struct

from games.boards.contract import AnyPresenter, Moment
from games.boards.contract.film import Move
from games.boards.drawing.projection import Place
from games.boards.film.takes import Flyer, flyer_of, rounded


class Track(Struct, frozen=True):
    piece: str
    side: int
    places: list[Place]
    end: Flyer | None
    """The aircraft as the line leaves it, or None if it is lost on the way."""


def tracks_of(presenter: AnyPresenter, past: Sequence[Moment], supposed: Sequence[Moment]) -> list[Track]:
    """Return a track for each piece that flies in the moments that follow `past`.

    The track of the side that decides first comes first, since that is the one whose choice is in question.
    """
    starts, ends = (
        {piece.id: piece for piece in presenter.frame(moments[-1:]).pieces} for moments in (past, supposed)
    )
    paths: dict[str, list[Place]] = {}
    for move in (each for moment in supposed for each in presenter.happenings(moment)):
        if isinstance(move, Move) and move.piece in starts:
            path = paths.setdefault(move.piece, [rounded(starts[move.piece].place)])
            path += [place for place in map(rounded, move.places) if place != path[-1]]
    tracks = [
        Track(piece, starts[piece].side, places, flyer_of(ends[piece]) if piece in ends else None)
        for piece, places in paths.items()
        if len(places) > 1
    ]
    decision = past[-1].ruleset.decision(past[-1].state)
    return sorted(tracks, key=lambda each: bool(decision and each.side != decision.side))
