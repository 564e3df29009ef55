"""The server's share: what a decision's previews cost, and how large an update is."""

from collections import defaultdict
from statistics import mean

from benchmarks.the_table.trees import CASES, ROWS, Comparison, Tree

MOST_TIMES_THE_COST = 3
LARGEST_UPDATE = 8000
STRIDE = 7
"""Every seventh decision is timed. The number is prime, so that each kind of decision gets its share."""
WARMING_ROWS = 12


def report_previews(trees: Comparison) -> bool:
    """Print the mean cost of previews in both trees, and say whether every game meets the target."""
    print(f"A decision's choices and their rendering (target: at most {MOST_TIMES_THE_COST} times the cost)")
    ratios = []
    for case in CASES:
        times: dict[Tree, list[float]] = defaultdict(list)
        # Another game loads the templates first. A position is timed only once, since previews are cached.
        for tree in trees.in_turn():
            tree.ask("previews", trees.game(case, 0, WARMING_ROWS)[0], list(range(WARMING_ROWS)))
        for seed in trees.seeds:
            for tree in trees.in_turn():
                times[tree] += tree.ask("previews", trees.game(case, seed)[0], list(range(0, ROWS, STRIDE)))
        before, now = times[trees.before], times[trees.now]
        ratios.append(mean(now) / mean(before))
        print(
            f"  {case}, {len(now)} decisions: mean {mean(before):.1f} ms, then {mean(now):.1f} ms, "
            f"{ratios[-1]:.2f} times; slowest {max(before):.0f} ms, then {max(now):.0f} ms"
        )
    return max(ratios) <= MOST_TIMES_THE_COST


def report_updates(trees: Comparison) -> bool:
    """Print the size of updates in both trees, and say whether every game meets the target."""
    print(f"An update, in bytes of uncompressed JSON (target: at most {LARGEST_UPDATE:,})")
    largest = 0
    for case in CASES:
        games: dict[Tree, list[list[int]]] = defaultdict(list)
        for seed in trees.seeds:
            for tree in trees.in_turn():
                games[tree].append(tree.ask("updates", *trees.game(case, seed)))
        before, now = ([size for game in games[tree] for size in game] for tree in (trees.before, trees.now))
        longest = max(games[trees.now], key=len)
        third, largest = max(1, len(longest) // 3), max(largest, *now)
        print(
            f"  {case}, {len(now)} updates: mean {mean(before):,.0f}, then {mean(now):,.0f}; "
            f"largest {max(before):,}, then {max(now):,}; "
            f"{sum(size > LARGEST_UPDATE for size in now)} now miss the target; the longest game's "
            f"first third averages {mean(longest[:third]):,.0f}, and its last {mean(longest[-third:]):,.0f}"
        )
    return largest <= LARGEST_UPDATE
