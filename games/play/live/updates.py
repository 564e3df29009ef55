"""What the table shows of a game, in the pieces that a page swaps."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.urls import reverse
from django.utils.safestring import SafeString
from msgspec import json, to_builtins
from msgspec.structs import replace

from games.boards.contract import SIDE_COLOURS, LogLine, Moment
from games.boards.registry import presenter_for
from games.boards.rendering import draw_frame, draw_score, fragment, kept_fragment
from games.play.clocks.last_turn import was_cut_short
from games.play.computer.fair_play import bar_on_forking
from games.play.models import Game, Seat
from games.play.store.recent_rows import frame_of, history, log_around
from rules.core.records import ENDED, NO_CHOICE, RESIGN, UNDO, Ending, is_by_orders

ENDINGS = {
    "resign": "by resignation",
    "time": "on time",
    "abandoned": "by abandonment",
    "ruling": "by a ruling",
}
DRAWS = {"agreed": "Drawn by agreement", "abandoned": "Aborted", "ruling": "Drawn by a ruling"}
MOST_ROWS_ANIMATED = 4
"""A page jumps to the end of an update that brings more rows than this."""


@dataclass(frozen=True)
class Side:
    number: int
    colour: str
    name: str
    seats: list[Seat]

    @property
    def holders(self) -> str:
        return ", ".join(dict.fromkeys(seat.holder or "Empty seat" for seat in self.seats))


def sides_of(game: Game) -> list[Side]:
    return [
        Side(number, SIDE_COLOURS[number], name, [seat for seat in game.seating if seat.side == number])
        for number, name in enumerate(game.ruleset.side_names(game.scenario))
    ]


def verdict(game: Game) -> str:
    """Return the game's result in words, or "" during play. An organiser's ruling overrides the ending."""
    if game.result is None:
        return "The record stops here, unfinished" if game.imported else ""
    if (ruling := game.ruling) and (ruling.annulled or ruling.both_lose):
        return "Annulled" if ruling.annulled else "Forfeited by both sides"
    return _told_of(game, game.result)


def _told_of(game: Game, ending: Ending) -> str:
    if was_cut_short(game):
        return f"{told(replace(ending, reason='rules'))} at the time limit"
    return told(ending)


def told(ending: Ending) -> str:
    if ending.winner is None:
        return DRAWS.get(ending.reason, f"Drawn, {ending.scores[0]:g}–{ending.scores[1]:g}")
    points = f"{ending.scores[ending.winner]:g}–{ending.scores[1 - ending.winner]:g}"
    return f"{SIDE_COLOURS[ending.winner]} wins {ENDINGS.get(ending.reason, points)}"


def roster(game: Game) -> SafeString:
    return fragment("table/roster.html", {"game": game, "sides": sides_of(game)})


def waiting(game: Game) -> SafeString:
    presenter, seat = presenter_for(game.ruleset_slug), game.deciding_seat
    side, name = (seat.side, presenter.seat_name(game.scenario, seat.key)) if seat else (None, None)
    return kept_fragment("table/waiting.html", side=side, name=name, holders=game.holders_of(game.deciding))


def clock_face(game: Game) -> tuple[float, float, int | None, float] | None:
    """Return (Blue's seconds, Red's seconds, running side, seconds until it runs), or None if no clock."""
    if (clock := game.clock) is None:
        return None
    first, second = (round(left, 1) for left in clock.left(game.now))
    return first, second, clock.side if clock.running else None, round(clock.held_for(game.now), 1)


@lru_cache(maxsize=10_000)
def _forks_of(game_id: str) -> str:
    """Return the start of the address that plays on from one of a game's rows. `reverse` is slow."""
    return reverse("play:fork", args=[game_id, 0]).removesuffix("0")


def frame_parts(game: Game, moments: Sequence[Moment]) -> dict[str, SafeString]:
    """Return the HTML, by name, of each part of the page that shows the last moment's position.

    The aircraft's sheets are left out, since few pages have their tab open. Those that do fetch them.
    """
    presenter, state = presenter_for(game.ruleset_slug), moments[-1].state
    fork_url = f"{_forks_of(game.id)}{moments[-1].seq}"
    return {
        "score": draw_score(presenter, state, game.ruleset.scores(state)),
        "fork": fragment("table/fork.html", {"url": fork_url, "bar": bar_on_forking(game, state)}),
        **draw_frame(presenter, frame_of(game, moments), ("pieces", "tags")),
    }


def frame(game: Game, moments: Sequence[Moment]) -> dict[str, object]:
    return {
        "seq": moments[-1].seq,
        "html": "".join(frame_parts(game, moments).values()),
        "script": to_builtins(presenter_for(game.ruleset_slug).animation(moments[-1])),
    }


def log_entries(game: Game, moments: Sequence[Moment]) -> list[tuple[int, SafeString]]:
    presenter, entries = presenter_for(game.ruleset_slug), []
    sides = {seat.key: seat.side for seat in game.seating}
    for moment in moments:
        seat, action = moment.row.seat or "", moment.row.action
        who = presenter.seat_name(game.scenario, seat) if seat else ""
        if action == ENDED:
            lines = [LogLine(_told_of(game, game.ending) if game.ending else verdict(game), tone="loud")]
        elif said := {UNDO: "takes that back", RESIGN: "resigns"}.get(action):
            lines = [LogLine(said, who=who, side=sides.get(seat))]
        else:
            lines = list(presenter.log(moment))
        if is_by_orders(moment.row):
            # Some actions have no line of their own, so the first line may tell of what followed.
            told_of = bool(lines) and lines[0].who == who
            if moment.row.reasons[0] == NO_CHOICE:
                unasked = LogLine("having no other move", who, sides.get(seat), tone="notice", joins=True)
            else:
                ordered = f"follows standing orders: {action}"
                unasked = LogLine(ordered, who, sides.get(seat), tone="quiet", joins=True)
            lines.insert(told_of, unasked)
        # A template reads a dictionary more quickly than an object.
        context = {"seq": str(moment.seq), "lines": [(game.ruleset_slug, vars(line)) for line in lines]}
        entries.append((moment.seq, fragment("table/log_lines.html", context)))
    return entries


def update_since(game: Game, after: int) -> str:
    """Return the JSON message that brings a page from row `after` to the present, for any viewer."""
    moments = history(game, game.seq)
    # A page that is far behind gets only the recent log, and fetches the rest if it is wanted.
    recent = moments if after + 1 >= moments[0].seq else log_around(game, game.seq)
    news = [moment for moment in recent if moment.seq > after]
    seat = game.deciding_seat
    update = {
        "type": "update",
        "version": game.version,
        "after": after,
        "status": game.status,
        "deciding": seat and seat.key,
        "frame": frame(game, moments),
        "log": log_entries(game, news),
        "waiting": waiting(game) if seat else None,
    }
    if 1 < len(news) == game.seq - after <= MOST_ROWS_ANIMATED:
        animate = presenter_for(game.ruleset_slug).animation
        update["lead"] = to_builtins([step for moment in news[:-1] for step in animate(moment)])
    if game.clock:
        update["clock"] = clock_face(game)
    if game.offers_data:
        update["offers"] = True
    if after == 0:
        # A seat that changes hands after the first move reloads the page.
        update["roster"] = roster(game)
    return json.encode(update, enc_hook=str.__str__).decode()
