import asyncio
import warnings

from games.play.live import pushes


def test_a_push_is_dropped_quietly_once_a_stopping_server_has_closed_its_loop(monkeypatch):
    loop = asyncio.new_event_loop()
    loop.close()
    monkeypatch.setattr(pushes, "_server_loop", loop)
    with warnings.catch_warnings(record=True) as complaints:
        warnings.simplefilter("always")
        pushes.to_lobby()
    assert not [each for each in complaints if "never awaited" in str(each.message)]
