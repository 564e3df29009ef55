"""Whole seasons of 2 to 64 players, checked by counts that share no code with the formats."""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import networkx as nx
import pytest

from games.leagues.formats import pairings
from games.leagues.formats.margins import How
from games.leagues.formats.registry import DOUBLE_ROUND_ROBIN, KNOCKOUT, ROUND_ROBIN, SWISS
from games.leagues.formats.standings import champion, standings
from tests.games.leagues.formats import seasons
from tests.games.leagues.formats.seasons import at_random, finish, new_stage, open_round, play_out

EVERY_SIZE = range(2, 65)
SOME_SIZES = [*range(2, 14), 21]
ROBINS = {ROUND_ROBIN: 1, DOUBLE_ROUND_ROBIN: 2}
CHURNED = [
    *product([SWISS, KNOCKOUT], EVERY_SIZE),
    *product(ROBINS, SOME_SIZES),
    (ROUND_ROBIN, 64),
]


@cache
def churned(format, players):
    """A season with joins, withdrawals and returns: its end, and each round with the stage before it."""
    rng = random.Random(f"{format.slug} {players}")
    rounds = rng.randint(3, 9) if players < 14 else None
    stage, steps = new_stage(format, players, legs=rng.choice([1, 1, 2]), swiss_rounds=rounds), []
    while not pairings.is_over(stage):
        steps.append((stage, pairings.next_round(stage)))
        stage = seasons.store(stage, steps[-1][1])
        if rng.random() < 0.4 and len(stage.active) > 2:
            stage = seasons.withdraw(stage, rng.choice(stage.active))
        if rng.random() < 0.3:
            stage = seasons.rejoin(stage, rng.choice(stage.entries).id)
        if rng.random() < 0.3 and pairings.can_join(stage) and len(stage.entries) < players + 2:
            stage = seasons.join(stage)
        stage = finish(stage, at_random(rng))
    return stage, steps


def met(fixtures):
    return Counter(frozenset((f.first, f.second)) for f in fixtures if f.second)


def side_counts(fixtures):
    balance = Counter()
    for f in fixtures:
        if len(f.outcomes) == 1 and f.outcomes[0].how is not How.FORFEIT:
            balance[f.first] += 1
            balance[f.second] -= 1
    return balance


def can_pair_afresh(players, before):
    graph = nx.Graph([pair for pair in combinations(players, 2) if frozenset(pair) not in before])
    return len(nx.max_weight_matching(graph, maxcardinality=True)) == len(players) // 2


@pytest.mark.parametrize(
    ("format", "players"),
    [
        *product([ROUND_ROBIN], [*range(2, 34), 63, 64]),
        *product([DOUBLE_ROUND_ROBIN], SOME_SIZES),
    ],
)
def test_a_round_robin_takes_the_fewest_rounds_with_sides_balanced(format, players):
    stage = new_stage(format, players)
    cycle = players if players % 2 else players - 1
    assert stage.rounds_left == cycle * ROBINS[format]
    stage = play_out(stage)
    assert stage.rounds_paired == cycle * ROBINS[format]
    everyone = [frozenset(pair) for pair in combinations(range(1, players + 1), 2)]
    assert met(stage.fixtures) == dict.fromkeys(everyone, ROBINS[format])
    assert met(f for f in stage.fixtures if f.round <= cycle) == dict.fromkeys(everyone, 1)
    odd_games = ROBINS[format] * (players - 1) % 2
    assert {abs(n) for n in side_counts(stage.fixtures).values()} == {odd_games}


@pytest.mark.parametrize(("format", "players"), CHURNED)
@pytest.mark.slow
def test_nobody_plays_twice_in_a_round_or_has_a_game_while_withdrawn(format, players):
    for before, fixtures in churned(format, players)[1]:
        paired = [player for f in fixtures for player in f.players]
        assert len(paired) == len(set(paired))
        assert all(set(f.players) <= set(before.active) for f in fixtures if not f.is_finished)
        if format is SWISS:
            assert set(paired) == set(before.active)


@pytest.mark.parametrize(("format", "players"), [case for case in CHURNED if case[0] in ROBINS])
def test_a_round_robin_is_complete_whoever_comes_and_goes(format, players):
    stage, steps = churned(format, players)
    field = {player for f in stage.fixtures for player in f.players}
    assert field >= set(stage.active)
    assert met(stage.fixtures) == {frozenset(pair): ROBINS[format] for pair in combinations(field, 2)}
    for before, fixtures in steps:
        earlier = met(before.fixtures)
        busy_afresh = {p for f in fixtures if frozenset(f.players) not in earlier for p in f.players}
        assert all(frozenset(pair) in earlier for pair in combinations(set(before.active) - busy_afresh, 2))


@pytest.mark.parametrize("players", EVERY_SIZE)
def test_swiss_repeats_a_pairing_or_a_bye_only_when_it_must(players):
    for before, fixtures in churned(SWISS, players)[1]:
        earlier = met(before.fixtures)
        had_bye = {f.first for f in before.fixtures if f.second is None}
        if met(fixtures).keys() & earlier.keys():
            assert not can_pair_afresh(before.active, earlier)
        elif any(f.second is None and f.first in had_bye for f in fixtures):
            for other in set(before.active) - had_bye:
                assert not can_pair_afresh(set(before.active) - {other}, earlier)


@pytest.mark.parametrize(
    ("players", "rounds", "trials"),
    [(5, 4, 30), (5, 5, 30), (6, 4, 60), (6, 5, 30), (7, 7, 10), (8, 7, 10), (12, 11, 1)],
)
def test_a_small_swiss_is_never_cornered_into_a_repeat_or_a_second_bye(players, rounds, trials):
    for trial in range(trials):
        results = at_random(random.Random(trial), [How.RULES])
        stage = play_out(new_stage(SWISS, players, swiss_rounds=rounds), results)
        assert len({frozenset(f.players) for f in stage.fixtures}) == rounds * ((players + 1) // 2)


def test_a_swiss_with_more_rounds_than_opponents_has_everyone_meet_before_any_repeat():
    for trial in range(20):
        stage = play_out(new_stage(SWISS, 6, swiss_rounds=7), at_random(random.Random(trial)))
        assert len(met(f for f in stage.fixtures if f.round <= 5)) == 15


@pytest.mark.parametrize("players", EVERY_SIZE)
@pytest.mark.slow
def test_swiss_keeps_everyone_within_two_games_of_even_sides(players):
    stage = play_out(new_stage(SWISS, players), at_random(random.Random(players), [How.RULES]))
    assert max(map(abs, side_counts(stage.fixtures).values())) <= 2
    assert set(met(stage.fixtures).values()) == {1}


@pytest.mark.parametrize("players", range(14, 65))
def test_swiss_sides_stay_balanced_whoever_comes_and_goes(players):
    stage, steps = churned(SWISS, players)
    for before, fixtures in steps if stage.legs == 1 else ():
        balance = side_counts(before.fixtures)
        for f in fixtures:
            assert f.is_bye or (balance[f.first] <= min(1, balance[f.second]) and balance[f.second] >= -1)
    assert max(map(abs, side_counts(stage.fixtures).values()), default=0) <= 2


@pytest.mark.parametrize("players", range(4, 20))
def test_sides_even_out_again_after_a_withdrawal_from_a_round_robin(players):
    stage = finish(open_round(new_stage(ROUND_ROBIN, players)))
    stage = play_out(seasons.withdraw(stage, 2))
    assert max(map(abs, side_counts(stage.fixtures).values())) <= 2


@pytest.mark.parametrize("players", EVERY_SIZE)
def test_a_knockout_puts_out_all_but_one(players):
    stage = churned(KNOCKOUT, players)[0]
    byes = [f for f in stage.fixtures if f.second is None]
    assert sum(met(stage.fixtures).values()) == len(met(stage.fixtures)) == players - 1
    assert sorted((f.round, f.first) for f in byes) == [(1, seed) for seed in range(1, len(byes) + 1)]
    assert champion(stage).id in stage.fixtures[-1].players


def game_margin(outcome, side):
    if outcome.how in ("resign", "time", "abandoned", "forfeit"):
        return 100 if outcome.winner == side else -100
    sign = 0 if outcome.winner is None else 1 if outcome.winner == side else -1
    if outcome.how == "agreed":
        return 100 * sign
    lead = max(-100, min(100, 10 * (outcome.scores[side] - outcome.scores[1 - side])))
    return 0 if outcome.how == "ruling" and lead * sign <= 0 else lead


def recount(stage):
    """Each player's (opponent, points, margin) for every fixture."""
    cards = defaultdict(list)
    for f in sorted(stage.fixtures, key=lambda f: f.round):
        if f.second is None:
            ever_present = len(cards[f.first]) == f.round - 1
            cards[f.first].append((None, int(ever_present and stage.format is SWISS), 0))
            continue
        for me, opponent, side in ((f.first, f.second, 0), (f.second, f.first, 1)):
            mine = [game_margin(o, (side + leg) % 2) for leg, o in enumerate(f.outcomes)]
            theirs = [game_margin(o, (side + leg + 1) % 2) for leg, o in enumerate(f.outcomes)]
            if set(mine + theirs) == {-100}:
                points = 0
            elif len(mine) == 1:
                points = {side: 1, None: Fraction(1, 2)}.get(f.outcomes[0].winner, 0)
            else:
                points = Fraction(1, 2) if sum(mine) == sum(theirs) else int(sum(mine) > sum(theirs))
            cards[me].append((opponent, points, sum(mine)))
    return cards


@pytest.mark.parametrize(("format", "players"), [case for case in CHURNED if case[0] != KNOCKOUT])
def test_standings_equal_a_recount(format, players):
    stage = churned(format, players)[0]
    cards = recount(stage)
    total = {e.id: sum(points for _, points, _ in cards[e.id]) for e in stage.entries}

    def key(e):
        level = [o.id for o in stage.entries if (total[o.id], o.withdrawn) == (total[e.id], e.withdrawn)]
        times = {sum(line[0] == b for line in cards[a]) for a, b in combinations(level, 2)}
        direct = sum(p for o, p, _ in cards[e.id] if o in level) if len(times) == 1 else 0
        strength = sum(total[o] * (1 if format is SWISS else p) for o, p, _ in cards[e.id] if o)
        return not e.withdrawn, total[e.id], direct, strength, sum(m for *_, m in cards[e.id]), -e.id

    expected = [key(e)[1:] for e in sorted(stage.entries, key=key, reverse=True)]
    assert expected == [
        (
            r.points,
            r.head_to_head or 0,
            r.buchholz if format is SWISS else r.sonneborn_berger,
            r.margin,
            -r.entry.id,
        )
        for r in standings(stage)
    ]


@pytest.mark.parametrize("format", [SWISS, *ROBINS])
@pytest.mark.parametrize("players", [4, 5, 6, 7])
def test_no_order_of_leaving_and_rejoining_earns_points_or_a_second_bye(format, players):
    """The last seed loses every game, and is away for every possible choice of the first four rounds."""

    def season(away):
        stage = new_stage(format, players, swiss_rounds=4)
        for gone in away:
            stage = seasons.withdraw(seasons.rejoin(seasons.withdraw(stage, players), players), players, gone)
            if not pairings.is_over(stage):
                stage = finish(open_round(stage))
        return play_out(seasons.rejoin(stage, players))

    staying = season([False] * 4).points[players]
    for away in product([False, True], repeat=4):
        stage = season(away)
        byes = [f.round for f in stage.history[players] if f.is_bye]
        assert len(byes) <= 1
        assert stage.points[players] == sum(not any(away[:number]) for number in byes) <= staying
