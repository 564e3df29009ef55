"""Working ratings out from one ruleset's results, in order, by openskill's Bradley-Terry model.

A player here is a person's ID and not an entry's, so a substitute's games go on the substitute's rating.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean

from openskill.models import BradleyTerryFull

from games.leagues.formats.margins import Outcome

PROVISIONAL_GAMES = 5

_MODEL = BradleyTerryFull()


@dataclass(frozen=True, slots=True)
class Rating:
    """A player's estimated skill, its uncertainty and their games so far. The default is a newcomer's."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def shown(self) -> int:
        """The number that players see. It starts at 1500, on a scale much like that of chess."""
        return round(1500 + 30 * (self.mu - _MODEL.mu))

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


@dataclass(frozen=True, slots=True)
class RatedGame:
    id: str
    sides: tuple[Sequence[int], Sequence[int]]
    """The people on each side. Someone who held several seats counts once."""
    outcome: Outcome
    begun: bool = True
    """Whether both sides moved. A game forfeited before that is not rated, and one after is a loss."""

    @property
    def counts(self) -> bool:
        """Whether the game is rated: both sides moved, they did not both lose, and nobody is on both."""
        first, second = map(set, self.sides)
        contested = self.begun and not self.outcome.both_lose
        return contested and bool(first and second) and first.isdisjoint(second)


@dataclass(frozen=True, slots=True)
class Change:
    game: str
    player: int
    before: Rating
    after: Rating


def rate(
    games: Iterable[RatedGame], start: Mapping[int, Rating] | None = None
) -> tuple[dict[int, Rating], list[Change]]:
    """Return the ratings after these games, taken in the order they ended, and every change on the way.

    `start` gives the players' ratings before the first of the games.
    """
    ratings, changes = dict(start or {}), []
    for game in games:
        if not game.counts:
            continue
        teams = [{player: ratings.get(player, Rating()) for player in side} for side in game.sides]
        # openskill gives both sides of a draw the same change, however unlike they are. The model's own
        # update for a draw is halfway between those for a win and a loss.
        winners = (0, 1) if game.outcome.winner is None else (game.outcome.winner,)
        updates = [_update(teams, winner) for winner in winners]
        for player, old in (teams[0] | teams[1]).items():
            mu, sigma = map(fmean, zip(*(update[player] for update in updates), strict=True))
            ratings[player] = Rating(mu, sigma, old.games + 1)
            changes.append(Change(game.id, player, old, ratings[player]))
    return ratings, changes


def _update(teams: list[dict[int, Rating]], winner: int) -> dict[int, tuple[float, float]]:
    """Return each player's new mu and sigma, as if they had met the other side alone, at their side's mean.

    Given whole teams, openskill adds up their skill. Here two people who share a side have no more aircraft
    than one person would, so a side is as strong as the mean of its players.
    """
    means = [fmean(old.mu for old in team.values()) for team in teams]
    sigmas = [sqrt(fmean(old.sigma**2 for old in team.values())) for team in teams]
    updated = {}
    for side, team in enumerate(teams):
        for player, old in team.items():
            [new], _ = _MODEL.rate(
                [[_MODEL.rating(means[side], old.sigma)], [_MODEL.rating(means[1 - side], sigmas[1 - side])]],
                ranks=[0, 1] if side == winner else [1, 0],
            )
            updated[player] = old.mu - means[side] + new.mu, new.sigma
    return updated
