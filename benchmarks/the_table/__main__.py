"""Measures the table in this tree and in an earlier commit, in one run: `python -m benchmarks.the_table`.

Where a line has two figures, the earlier commit's comes first. The run fails if it misses a target.
"""

import argparse
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.the_table.pages import report_frames, report_transfer
from benchmarks.the_table.serving import report_previews, report_updates
from benchmarks.the_table.sky import report_showpiece, report_sky
from benchmarks.the_table.trees import BASELINE, Comparison

PARTS = {
    "previews": report_previews,
    "updates": report_updates,
    "transfer": report_transfer,
    "frames": report_frames,
    "sky": report_sky,
    "showpiece": report_showpiece,
}
FIRST_SEED = 7001
"""The seeds from here on are kept for the published figures, so tune on others."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.the_table", description=__doc__)
    for name in PARTS:
        parser.add_argument(f"--{name}", action="store_true", help=f"measure the {name}, and not every part")
    parser.add_argument("--games", type=int, default=2, help="the number of seeded games of each scenario")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first game's seed")
    asked = parser.parse_args()
    if asked.games < 1:
        parser.error("--games must be at least 1")
    parts = [name for name in PARTS if getattr(asked, name)] or list(PARTS)
    print(f"Of two figures, the first is that of {BASELINE}, and the second is this tree's.")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        trees = Comparison(Path(folder), running, range(asked.seed, asked.seed + asked.games))
        missed = [name for name in parts if not PARTS[name](trees)]
    if missed:
        raise SystemExit(f"These parts missed their targets: {', '.join(missed)}")


if __name__ == "__main__":
    main()
