"""Reviewing a finished game as due work, and starting a new game from a better move that the ace found."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.boards.contract import without_undone
from games.coach.accounts import Account, Swing
from games.coach.findings import Finding, Played, judge
from games.coach.luck import luck_in
from games.coach.models import Review
from games.coach.opinions import Position
from games.due import pool
from games.due.work import Work
from games.play.actions.moves import JOINER, act
from games.play.computer.fair_play import IN_PLAY, is_in_play, is_record_of_contest
from games.play.lobby.new_games import Computer, Holder, start_game
from games.play.models import Game, Seat, Status
from games.play.refusals import Conflict, Forbidden
from games.play.store.rows import moments_of, row_at
from games.players.limits import Limit
from games.players.models import Player
from rules.core.data import dump
from rules.core.records import ENDED, RESIGN, UNDO, Row

FINDINGS_A_SIDE = 3
MOST_ROWS = 2000
RUNS_A_LEASE = 6
REQUESTS = Limit(6, "reviews from one address")


def can_be_reviewed(game: Game) -> bool:
    """Say whether a game is over, had a human player, and is no copy of a live rated or league game."""
    if game.status != Status.FINISHED or all(seat.pilot for seat in game.seating):
        return False
    return not is_record_of_contest(game)


def request_review(game: Game, address: str) -> None:
    if is_in_play(game, game.seq):
        raise Forbidden(IN_PLAY)
    if not can_be_reviewed(game):
        raise Conflict("The ace reviews a game once it is over, and only if a person played in it.")
    if not Review.objects.filter(game=game).exists():
        REQUESTS.spend(address)
        with transaction.atomic():
            if Review.objects.get_or_create(game=game)[1]:
                REVIEWS.schedule(game.id, owner=address)


def review_on(game_id: str) -> datetime | None:
    review = Review.objects.filter(game=game_id, done=False).select_related("game").first()
    if review is None:
        return None
    game, findings, accounts, first = review.game, review.findings, review.accounts, review.reached
    if not accounts:
        # A review that release 0.1.0 left unfinished has its costs in points, so it begins again.
        findings, accounts, first = [], [Account(), Account()], 0
    runs = [run for run in runs_of(game) if run.actions[0].seq >= first]
    for run in runs[:RUNS_A_LEASE]:
        if not run.seat.pilot:
            found = pool.run(judge, game.ruleset_slug, game.scenario_data, run.actions)
            accounts[run.seat.side] = accounts[run.seat.side].with_mistakes(found)
            findings += found
        if run.last.dice:
            before = Position(
                game.ruleset_slug, game.scenario_data, run.actions[-1].seq, run.actions[-1].state
            )
            luck = pool.run(luck_in, before, run.last)
            accounts[luck < 0] = accounts[luck < 0].with_luck(Swing(run.last.seq, abs(luck)))
    left = runs[RUNS_A_LEASE:]
    # If two workers have judged the same runs, only the first worker's findings are stored.
    Review.objects.filter(game=game, reached=review.reached, done=False).update(
        findings_data=dump(costliest(findings)),
        accounts_data=dump(accounts),
        reached=left[0].actions[0].seq if left else game.seq,
        done=not left,
    )
    return timezone.now() if left else None


REVIEWS = Work("review", review_on, lease=timedelta(seconds=20), background=True)


def costliest(findings: list[Finding]) -> list[Finding]:
    ranked = sorted(findings, key=lambda each: -each.cost)
    by_side = [[each for each in ranked if each.side == side][:FINDINGS_A_SIDE] for side in (0, 1)]
    return [each for each in ranked if each in by_side[each.side]]


def own_first(game: Game, findings: list[Finding], player: Player | None) -> list[Finding]:
    """Order findings for a visitor, so that someone who played meets their own side's mistakes first."""
    sides = {seat.side for seat in game.seats_of(player.pk if player else None)}
    return sorted(findings, key=lambda each: each.side not in sides)


class Run(NamedTuple):
    """A series of one seat's actions. It ends when dice are rolled or another seat acts."""

    seat: Seat
    actions: list[Played]
    last: Row


def runs_of(game: Game) -> Iterator[Run]:
    """Yield the game's actions in runs, leaving out those that were taken back."""
    seats = {seat.key: seat for seat in game.seating}
    rows = [moment.row for moment in without_undone(moments_of(game, last=MOST_ROWS))]
    rows = [row for row in rows if row.action not in (UNDO, RESIGN, ENDED)]
    actions: list[Played] = []
    for before, row, after in zip(rows, rows[1:], [*rows[2:], None], strict=False):
        if row.seat in seats:
            actions.append(Played(before.seq, before.state, row.action))
            if row.dice or after is None or after.seat != row.seat:
                yield Run(seats[row.seat], actions, row)
                actions = []


def try_better(game: Game, finding: Finding, player: Player) -> Game:
    """Start a game in which the better move has just been played. The ace replaces any human opponent."""
    holders: dict[str, Holder] = {
        seat.key: player if seat.side == finding.side and not seat.pilot else Computer(seat.pilot or "ace")
        for seat in game.seating
    }
    position = row_at(game, finding.seq).state
    with transaction.atomic():
        fork = start_game(
            player,
            game.ruleset,
            game.scenario,
            holders,
            position=position,
            listed=False,
            private=game.private,
        )
        return act(fork.id, player.pk, fork.seq, JOINER.join(finding.better))
