"""How many people are watching each game. Every process tells the others its own counts."""

import asyncio
import json
import time
from collections import Counter

from games.play.live import fan_out
from games.play.live.fan_out import PROCESS, Push

TOPIC = "presence"
TICK_SECONDS = 1
REPEAT_SECONDS = 10
FORGET_SECONDS = 25
"""A process that has been silent for this long has died, and its pages with it."""

_reports: dict[str, tuple[float, dict[str, int]]] = {}
_totals: Counter[str] = Counter()


def watchers() -> Counter[str]:
    """Return the number of watchers for each topic. The caller must not change the counter."""
    return _totals


def message(topic: str) -> str:
    return f'{{"type":"watchers","count":{_totals[topic]}}}'


class _Reports:
    """Collects each process's counts, by following their topic as a page would."""

    player_id: int | None = None
    watching = False

    async def send(self, text: str) -> None:
        process, counts = json.loads(text)
        _reports[process] = time.monotonic(), counts


def _own_counts() -> dict[str, int]:
    """Count this process's watchers for each topic. One person's tabs count once."""
    counts = {
        topic: len({page.player_id or page for page in pages if page.watching})
        for topic, pages in fan_out.pages.items()
    }
    return {topic: count for topic, count in counts.items() if count}


async def count_forever() -> None:
    global _totals
    await fan_out.join(TOPIC, _Reports())
    while True:
        now, counts = time.monotonic(), _own_counts()
        when, reported = _reports.get(PROCESS, (now, {}))
        if counts != reported or (counts and now - when > REPEAT_SECONDS):
            await fan_out.publish(Push(TOPIC, json.dumps([PROCESS, counts])))
        before, totals = _totals, Counter[str]()
        for process, (when, reported) in list(_reports.items()):
            if now - when > FORGET_SECONDS:
                del _reports[process]
            else:
                totals.update(reported)
        _totals = totals
        for topic in before.keys() | totals.keys():
            if before[topic] != totals[topic]:
                await fan_out.deliver(Push(topic, message(topic)))
        await asyncio.sleep(TICK_SECONDS)
