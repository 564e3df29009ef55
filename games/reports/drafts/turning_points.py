"""Finding the moments of a finished game that are worth a note: its shots, its swings and its mistakes."""

from typing import NamedTuple

from django.utils.functional import cached_property

from games.boards.contract import Moment, without_undone
from games.boards.contract.film import Fire
from games.boards.registry import presenter_for
from games.coach.consulting import consult
from games.coach.findings import Finding, judge
from games.coach.models import Review
from games.coach.reviews import MOST_ROWS, Run, runs_of
from games.play.models import Game
from games.play.store import films
from games.play.store.rows import moments_of

MOST_HITS = 4
FEWEST_SHOTS = 2
RESULTS = "miss", "near miss", "hit"
LEAST_SWING = 0.06
LEAST_COST = 0.04
SUSPECTS = 12
"""How many decisions the ace weighs, if it has not reviewed the game. A visitor waits while it does."""


class Shot(NamedTuple):
    moment: Moment
    fire: Fire


class Fight:
    """A finished game, with Blue's chance of winning after each row that was not taken back."""

    def __init__(self, game: Game) -> None:
        self.game, self.presenter = game, presenter_for(game.ruleset_slug)
        self.moments = without_undone(moments_of(game, last=MOST_ROWS))
        self.chances = films.chances_of(game, range(self.moments[-1].seq + 1))

    def swing_at(self, seq: int) -> float:
        return self.chances[seq] - self.chances[max(0, seq - 1)]

    @cached_property
    def shots(self) -> list[Shot]:
        happenings = ((moment, each) for moment in self.moments for each in self.presenter.happenings(moment))
        return [Shot(moment, each) for moment, each in happenings if isinstance(each, Fire)]

    def telling_shots(self) -> list[Shot]:
        """Return the first shot and the hits that changed most, or misses if few hit."""
        by_row = {
            each.moment.seq: each
            for each in sorted(self.shots, key=lambda each: RESULTS.index(each.fire.result))
        }
        ranked = sorted(
            by_row, key=lambda seq: (-RESULTS.index(by_row[seq].fire.result), -abs(self.swing_at(seq)))
        )
        hits = sum(each.fire.result == "hit" for each in by_row.values())
        chosen = {*sorted(by_row)[:1], *ranked[: min(max(hits, FEWEST_SHOTS), MOST_HITS)]}
        return [by_row[seq] for seq in sorted(chosen)]

    def swings(self) -> list[Moment]:
        """Return the moments at which the chance of winning moved much, the greatest first."""
        moments = [each for each in self.moments[1:-1] if each.restores is None]
        great = [each for each in moments if abs(self.swing_at(each.seq)) >= LEAST_SWING]
        return sorted(great, key=lambda each: -abs(self.swing_at(each.seq)))

    def mistakes(self) -> list[Finding]:
        """Return the costly decisions, from the ace's review or else from a quick look."""
        game, review = self.game, Review.objects.filter(game=self.game, done=True).first()
        found = [each for each in (review.findings if review else ()) if each.opinions]
        for run in () if found else self._suspects():
            found += consult(judge, game.ruleset_slug, game.scenario_data, run.actions)
        return [each for each in found if each.cost >= LEAST_COST]

    def _suspects(self) -> list[Run]:
        """Return the decisions that were followed by the greatest falls in their side's chance of winning."""
        runs = list(runs_of(self.game))
        pieces = max(len(self.presenter.frame([each]).pieces) for each in (self.moments[0], self.moments[-1]))

        def fall(index: int) -> float:
            run, later = runs[index], runs[index : index + 2 * pieces]
            own = [abs(run.seat.side - self.chances[each.last.seq]) for each in later]
            before = abs(run.seat.side - self.chances[run.actions[0].seq])
            return (before - own[0]) + (before - min(own)) / 2

        return [runs[index] for index in sorted(range(len(runs)), key=fall, reverse=True)[:SUSPECTS]]
