"""The browser's share: what a first game transfers, and how long a frame takes while eight jets move.

Headless Chromium draws in software, so a real browser does better.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median

from playwright.sync_api import Browser, Page, Request, sync_playwright

from benchmarks.the_table.trees import EIGHT_JETS, Comparison, Tree
from tests.services.visitors import Visitor

LARGEST_TRANSFER = 400_000
LONG_FRAME_MS = 50
JITTER_MS = 0.2
"""Chromium rounds its clock to 0.1 ms, so two medians that are this close are the same."""
WATCHING_MS = 5000
DOINGS = ("moving", "moving while the map is panned")

TIME_FRAMES = """() => {
  window.gaps = [];
  let last = performance.now();
  const tick = (now) => { gaps.push(now - last); last = now; requestAnimationFrame(tick); };
  requestAnimationFrame((now) => { last = now; requestAnimationFrame(tick); });
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    if not (program := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        raise SystemExit("Chromium is not on the PATH, so pages cannot be measured.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def bytes_of(requests: list[Request]) -> int:
    sizes = [request.sizes() for request in requests]
    return sum(each["responseHeadersSize"] + each["responseBodySize"] for each in sizes)


def report_transfer(trees: Comparison) -> bool:
    """Print what a newcomer downloads up to their first decision, and say whether it meets the target."""
    print(f"A first game, from the front page (target: under {LARGEST_TRANSFER // 1000} KB)")
    with chromium() as browser:
        sizes = {tree: _first_game(browser, tree.url) for tree in (trees.before, trees.now)}
    for tree, (front, total) in sizes.items():
        print(f"  {tree.name}: {front / 1000:.0f} KB for the front page, and {total / 1000:.0f} KB in all")
    return sizes[trees.now][1] < LARGEST_TRANSFER


def _first_game(browser: Browser, site: str) -> tuple[int, int]:
    """Return the bytes received by the end of the front page and by the first decision, sockets too."""
    requests: list[Request] = []
    pushed: list[int] = []

    def received() -> int:
        page.wait_for_load_state("networkidle")
        # The page may have been idle before, so this waits for whatever it has asked for since.
        page.wait_for_timeout(1000)
        return sum(pushed) + bytes_of(requests)

    with browser.new_context(viewport={"width": 1366, "height": 657}) as context:
        page = context.new_page()
        page.on("requestfinished", lambda request: requests.append(request))
        page.on(
            "websocket", lambda ws: ws.on("framereceived", lambda text: pushed.append(len(text.encode())))
        )
        page.goto(site)
        front = received()
        page.get_by_role("button", name="Play the computer").first.click()
        page.wait_for_selector("#decision[data-confirm]", timeout=120_000)
        return front, received()


def report_frames(trees: Comparison) -> bool:
    """Print the times of frames in both trees, and say whether this tree's median is no slower."""
    print("Frames while eight jets move (target: the median is no slower)")
    gaps: dict[tuple[str, Tree], list[float]] = defaultdict(list)
    with chromium() as browser:
        for seed in trees.seeds:
            record = Path(trees.game(EIGHT_JETS, seed)[0]).read_bytes()
            for tree in trees.in_turn():
                game = Visitor(tree.url).open_record(record)
                with browser.new_context(viewport={"width": 1440, "height": 880}) as context:
                    for doing, found in zip(DOINGS, _watch(context.new_page(), tree.url + game), strict=True):
                        gaps[doing, tree] += found
    for doing in DOINGS:
        for tree in (trees.before, trees.now):
            times = gaps[doing, tree]
            print(
                f"  {tree.name}, {doing}: median {median(times):.1f} ms, mean {mean(times):.1f} ms, longest "
                f"{max(times):.0f} ms, {sum(gap > LONG_FRAME_MS + 1 for gap in times)} of {len(times)} "
                f"over {LONG_FRAME_MS} ms"
            )
    return median(gaps[DOINGS[0], trees.now]) <= median(gaps[DOINGS[0], trees.before]) + JITTER_MS


def _watch(page: Page, game: str, first_row: int = 48) -> Iterator[list[float]]:
    """Replay a game, and yield the gaps between frames for each of `DOINGS`."""
    page.goto(f"{game}?at={first_row}", wait_until="networkidle")
    assert page.locator("#map .piece").count() == 8, "This seed has lost a jet before the replay begins"
    page.locator("[data-replay=play]").dispatch_event("click")
    page.evaluate(TIME_FRAMES)
    page.wait_for_timeout(WATCHING_MS)
    yield page.evaluate("gaps.splice(0)")
    assert int(page.locator("#table").get_attribute("data-shown") or 0) > first_row, "Nothing moved"
    page.mouse.move(500, 400)
    page.mouse.down()
    for x, y in (800, 550), (250, 250):
        page.mouse.move(x, y, steps=40)
    yield page.evaluate("gaps.splice(0)")
