"""What a process remembers is bounded in bytes."""

import gc
import tracemalloc

from django.template import Context, Template
from msgspec.structs import replace

from games.boards.templatetags import boards
from games.caches import ByteCache
from games.play.store import recent_rows
from games.play.store.records import import_record
from tests.games.play.long_games import dithering


def bytes_kept_by(work):
    tracemalloc.start()
    try:
        work()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


def test_the_least_recently_used_value_makes_room():
    cache = ByteCache(megabytes=1)
    for key in "abcd":
        cache.put(key, key, 240_000)
    cache.get("a")
    cache.put("e", "e", 240_000)
    assert [cache.get(key) for key in "abcde"] == ["a", None, "c", "d", "e"]


def test_a_huge_value_is_not_kept_and_evicts_nothing():
    cache = ByteCache(megabytes=1)
    cache.put("small", 1, 10)
    cache.put("huge", 2, 999_000)
    assert (cache.get("small"), cache.get("huge")) == (1, None)


def test_remembered_fragments_stay_within_their_bytes(monkeypatch):
    monkeypatch.setattr(boards, "_rendered", ByteCache(megabytes=1))
    template = Template("{% load boards %}{% memo text %}{{ text }}{% endmemo %}")
    texts = (f"{number:>50000}" for number in range(100))
    assert bytes_kept_by(lambda: all(template.render(Context({"text": text})) for text in texts)) < 1_100_000


def test_the_remembered_rows_of_crowded_games_stay_within_their_bytes(player, monkeypatch):
    monkeypatch.setattr(recent_rows, "_remembered", ByteCache(megabytes=1))
    record = dithering(1)
    start, move = record.rows
    crowded = replace(record, rows=(start, replace(move, events=move.events[:1] * 200)))
    games = [import_record(crowded, player) for _ in range(20)]
    # Each game's 200 events take about 0.1 MB.
    assert 400_000 < bytes_kept_by(lambda: all(recent_rows.history(game, 1) for game in games)) < 1_100_000
