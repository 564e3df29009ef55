"""What the table costs to send and to draw: `python -m benchmarks.table_weight`.

Sizes are of real pushes and responses from `serve`. Frames are timed in headless Chromium, which draws
in software, so a real browser does better.
"""

import json
import shutil
import statistics
import tempfile
import time
from typing import Any
from urllib.request import Request, urlopen

from playwright.sync_api import Browser, Page, sync_playwright
from websockets.sync.client import connect
from websockets.typing import Origin

from tests.serving import PlainServer

GAMES = 5
LONG_FRAME_MS = 50

TIME_FRAMES = """() => {
  window.gaps = [];
  let last = performance.now();
  const tick = (now) => { gaps.push(now - last); last = now; requestAnimationFrame(tick); };
  requestAnimationFrame((now) => { last = now; requestAnimationFrame(tick); });
}"""


def post(url: str, body: dict[str, object], token: str = "") -> Any:
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    with urlopen(Request(url, json.dumps(body).encode(), headers)) as answer:
        return json.load(answer)


def pushes_of_a_game(site: str, scenario: str) -> list[int]:
    """Return the size in bytes of each push to a spectator, while computers fly both sides."""
    token = post(f"{site}/api/guests", {"name": "Bench"})["token"]
    body: dict[str, object] = {"ruleset": "jet-duel", "scenario": scenario, "sides": ["book", "book"]}
    game, sizes = post(f"{site}/api/games", body, token), []
    with connect(f"{site.replace('http', 'ws')}/ws/games/{game['id']}", origin=Origin(site)) as socket:
        try:
            while True:
                sizes.append(len(socket.recv(timeout=2, decode=False)))
        except TimeoutError:
            return sizes


def report_updates(site: str) -> None:
    games = [pushes_of_a_game(site, "vietnam-1972") for _ in range(GAMES)]
    sizes, longest = [size for game in games for size in game], max(games, key=len)
    third = len(longest) // 3
    print(f"Spectator's update, 2 v 2: mean {statistics.mean(sizes):,.0f} bytes, largest {max(sizes):,}")
    first, last = statistics.mean(longest[:third]), statistics.mean(longest[-third:])
    print(f"  over {len(longest)} pushes of one game: first third {first:,.0f}, last third {last:,.0f}")


def report_first_visit(browser: Browser, site: str) -> None:
    page, sizes = browser.new_context().new_page(), []
    page.on("requestfinished", lambda request: sizes.append(sum(_received(request.sizes()))))
    page.goto(site, wait_until="networkidle")
    front = sum(sizes)
    page.get_by_role("button", name="Play the computer").click()
    page.wait_for_selector("#decision")
    page.wait_for_load_state("networkidle")
    print(f"First visit: front page {front / 1000:.0f} KB, and {sum(sizes) / 1000:.0f} KB with a first game")
    times = []
    for _ in range(20):
        started = time.perf_counter()
        page.request.get(f"{page.url}/panel")
        times.append(1000 * (time.perf_counter() - started))
    print(f"A flight decision with its previews: {statistics.median(times):.0f} ms to fetch")
    page.context.close()


def _received(sizes: Any) -> tuple[int, int]:
    return sizes["responseHeadersSize"], sizes["responseBodySize"]


def report_frames(browser: Browser, site: str) -> None:
    page = browser.new_context(viewport={"width": 1440, "height": 880}).new_page()
    page.goto(f"{site}/new/jet-duel/thud-ridge")
    page.get_by_role("button", name="Watch the computer", include_hidden=True).dispatch_event("click")
    page.wait_for_selector("#table[data-status=finished]", timeout=600_000)
    page.goto(f"{page.url}?at=48")
    page.evaluate(TIME_FRAMES)
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_timeout(10_000)
    _report_gaps(page, "animating")
    page.mouse.move(500, 400)
    page.mouse.down()
    for x, y in [(800, 550), (250, 250)] * 3:
        page.mouse.move(x, y, steps=40)
    _report_gaps(page, "panning while animating")


def _report_gaps(page: Page, doing: str) -> None:
    gaps = sorted(page.evaluate("gaps.splice(0)"))
    long = sum(gap > LONG_FRAME_MS + 1 for gap in gaps)
    print(
        f"Eight jets, {doing}: {len(gaps)} frames, median {statistics.median(gaps):.0f} ms, "
        f"longest {gaps[-1]:.0f} ms, {long} over {LONG_FRAME_MS} ms"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as data, PlainServer(data) as server:
        report_updates(server.url)
        if not (chromium := shutil.which("chromium")):
            print("Chromium is not on the PATH, so pages were not measured.")
            return
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium)
            report_first_visit(browser, server.url)
            report_frames(browser, server.url)


if __name__ == "__main__":
    main()
