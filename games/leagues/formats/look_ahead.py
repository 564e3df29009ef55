"""Choosing a Swiss round that leaves everyone a new opponent in each of the rounds to come.

Players are numbered from 0, and there is an even number of them, since the bye counts as a player. A fresh
pair is two players who have not met, with the lower number first.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from games.leagues.formats.stages import Pair

MOST_PLAYERS = 20
MOST_ROUNDS = 10_395
"""The search is skipped if more rounds than this are possible. Twelve players can pair in this many ways."""
MOST_STEPS = 3_000_000
"""The number of rounds that a search may compare before it gives up."""

Round = tuple[Pair, ...]


def possible_rounds(players: int, fresh: Collection[Pair], later: int) -> list[Round]:
    """Return every round of fresh pairs, or [] if looking `later` rounds ahead is needless or too slow."""
    opponents = Counter(chain(*fresh))
    fewest = min(opponents[player] for player in range(players))
    # By Dirac's theorem, a round can be paired as long as everyone has yet to meet half of the field.
    if players > MOST_PLAYERS or not later or 2 * (fewest - later) >= players:
        return []
    rounds = list(islice(_rounds(list(range(players)), fresh), MOST_ROUNDS + 1))
    return rounds if len(rounds) <= MOST_ROUNDS else []


def _rounds(unpaired: list[int], fresh: Collection[Pair]) -> Iterator[Round]:
    if not unpaired:
        yield ()
    for other in unpaired[1:]:
        if (unpaired[0], other) in fresh:
            for rest in _rounds([each for each in unpaired[1:] if each != other], fresh):
                yield ((unpaired[0], other), *rest)


def first_with_a_future(wanted: Sequence[Round], possible: Iterable[Round], later: int) -> Round:
    """Return the first `wanted` round after which `later` more rounds can be paired with no repeat.

    If there is no such round, return the first of those that put a repeat off longest.
    """
    groups = [list(map(_bits, group)) for _, group in groupby(sorted(possible), key=lambda round: round[0])]
    steps = 0

    def can_follow(chosen: int, groups: list[list[int]], needed: int) -> bool:
        """Return whether `needed` more rounds can follow `chosen` with no pair repeated.

        The rounds in a group all give player 0 the same opponent, so at most one of them can be used.
        """
        nonlocal steps
        if not needed or steps > MOST_STEPS:
            return not needed
        steps += sum(map(len, groups))
        left = [kept for group in groups if (kept := [each for each in group if not each & chosen])]
        return any(
            can_follow(each, left[index + 1 :], needed - 1)
            for index in range(len(left) - needed + 1)
            for each in left[index]
        )

    best = wanted[0]
    for needed in range(1, later + 1):
        found = next((round for round in wanted if can_follow(_bits(round), groups, needed)), None)
        if found is None:
            break
        best, wanted = found, wanted[wanted.index(found) :]
    return best


def _bits(round: Round) -> int:
    """Return a number with one bit for each pair, so that `&` tells whether two rounds share a pair."""
    return sum(1 << low * MOST_PLAYERS + high for low, high in round)
