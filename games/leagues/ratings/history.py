"""The charts of a player's ratings, for templates/leagues/ratings_of.html."""

from dataclasses import dataclass
from datetime import datetime
from itertools import count

from games.leagues.models import RatingChange
from games.leagues.ratings.formula import Rating
from games.players.models import Player
from rules.registry import RULESETS

HEIGHT = 120
MOST_GUIDES = 4


@dataclass(frozen=True)
class History:
    """The chart of a player's rating in one ruleset. In its SVG `path`, x is in percent and y in pixels."""

    slug: str
    title: str
    rating: Rating
    best: int
    since: datetime
    path: str
    guides: list[tuple[int, int]]
    """The chart's level lines, each as its distance down and the rating that it marks."""


def histories(player: Player) -> list[History]:
    changes: dict[str, list[RatingChange]] = {}
    for change in player.rating_changes.select_related("result"):
        changes.setdefault(change.result.ruleset_slug, []).append(change)
    return [_history(slug, changes[slug]) for slug in RULESETS if slug in changes]


def _history(slug: str, changes: list[RatingChange]) -> History:
    values = [Rating().shown, *(change.rating.shown for change in changes)]
    step = next(step for step in count(50, 50) if max(values) - min(values) <= step * (MOST_GUIDES - 1))
    low, high = min(values) // step * step, (max(values) // step + 1) * step

    def down(value: int) -> int:
        return round(HEIGHT * (high - value) / (high - low))

    path = "M" + " ".join(f"{100 * n / len(changes):.2f} {down(value)}" for n, value in enumerate(values))
    guides = [(down(value), value) for value in range(low, high + 1, step)]
    first, last = changes[0], changes[-1]
    return History(slug, RULESETS[slug].title, last.rating, max(values[1:]), first.result.ended, path, guides)
