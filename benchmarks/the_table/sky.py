"""The 3D view with eight jets, and what the front page's fight costs a first move, in this tree alone."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median

from playwright.sync_api import Browser, Page, Request

from benchmarks.the_table.pages import JITTER_MS, TIME_FRAMES, bytes_of, chromium
from benchmarks.the_table.trees import EIGHT_JETS, Comparison
from tests.browser.flying_in_3d import COUNT_PICTURES, comes_to_rest
from tests.services.visitors import Visitor

LONGEST_WAIT_MS = 1000
LARGEST_DOWNLOAD = 250_000
MOST_TIMES_THE_PLAN = 2
ROW = 48
VISITS = 5

# The second frame begins once the first, which has the picture, has been drawn.
TIME_THE_SWITCH = """async () => {
  const began = performance.now();
  document.querySelector("[data-view='3d']").click();
  const frame = () => new Promise(requestAnimationFrame);
  while (!(window.strokes && document.querySelector("[data-sky]"))) await frame();
  await frame();
  return performance.now() - began;
}"""


@contextmanager
def _newcomer(browser: Browser) -> Iterator[tuple[Page, list[Request]]]:
    """Give a page with an empty cache, and the list of its finished requests."""
    requests: list[Request] = []
    with browser.new_context(viewport={"width": 1366, "height": 657}) as context:
        page = context.new_page()
        page.on("requestfinished", lambda request: requests.append(request))
        yield page, requests


def _dragged(page: Page) -> list[float]:
    """Drag across the board and back, and return the gaps between frames."""
    page.mouse.move(300, 400)
    page.mouse.down()
    page.evaluate("gaps.length = 0")
    for x, y in (800, 450), (300, 400):
        page.mouse.move(x, y, steps=40)
    gaps: list[float] = page.evaluate("gaps.splice(0)")
    page.mouse.up()
    return gaps


def report_sky(trees: Comparison) -> bool:
    """Print what the 3D view costs with eight jets, and say whether it meets its targets."""
    waits, downloads, rests = [], [], []
    gaps: dict[str, list[float]] = defaultdict(list)
    with chromium() as browser:
        for seed in trees.seeds:
            record = Path(trees.game(EIGHT_JETS, seed)[0]).read_bytes()
            game = Visitor(trees.now.url).open_record(record)
            for _ in range(VISITS):
                with _newcomer(browser) as (page, requests):
                    page.goto(f"{trees.now.url}{game}?at={ROW}", wait_until="networkidle")
                    assert page.locator("#map .piece").count() == 8, "This seed has lost a jet by this row"
                    page.wait_for_selector(".story.charted")
                    page.evaluate(TIME_FRAMES)
                    gaps["panning the plan"] += _dragged(page)
                    page.evaluate(COUNT_PICTURES)
                    # The plan fetches the takes for its scrubber, but they count here as the 3D view's.
                    requests[:] = [request for request in requests if "/film/" in request.url]
                    waits.append(page.evaluate(TIME_THE_SWITCH))
                    rests.append(comes_to_rest(page, seconds=5))
                    downloads.append(bytes_of(requests))
                    gaps["orbiting"] += _dragged(page)
                    page.locator("[data-replay=play]").click()
                    page.wait_for_timeout(4000)
                    gaps["playing the film"] += page.evaluate("gaps.splice(0)")
    print("The 3D view with eight jets")
    print(
        f"  first picture: median {median(waits):.0f} ms, longest {max(waits):.0f} ms "
        f"(target: {LONGEST_WAIT_MS})"
    )
    print(f"  extra download: at most {max(downloads) / 1000:.0f} KB (target: {LARGEST_DOWNLOAD // 1000})")
    print(f"  it stopped drawing when idle in {sum(rests)} of {len(rests)} visits")
    for doing, times in gaps.items():
        print(
            f"  {doing}: median frame {median(times):.1f} ms, mean {mean(times):.1f} ms, "
            f"longest {max(times):.0f} ms"
        )
    plan, orbit = median(gaps["panning the plan"]), median(gaps["orbiting"])
    is_smooth = orbit <= MOST_TIMES_THE_PLAN * plan + JITTER_MS
    return max(waits) <= LONGEST_WAIT_MS and max(downloads) < LARGEST_DOWNLOAD and all(rests) and is_smooth


def report_showpiece(trees: Comparison) -> bool:
    """Print the time from a first press to the first decision, with and without the front page's fight."""
    times: dict[str, list[float]] = defaultdict(list)
    with chromium() as browser:
        # The first round warms the server up, and is not counted.
        for visit in range(1 + 2 * VISITS):
            for film in "never started", "playing":
                with _newcomer(browser) as (page, requests):
                    if film == "never started":
                        page.add_init_script(
                            "Object.defineProperty(navigator.connection, 'saveData', { value: true })"
                        )
                    page.goto(trees.now.url, wait_until="networkidle")
                    requests.clear()
                    page.wait_for_timeout(4500)
                    assert bool(page.locator(".hero.showing").count()) == (film == "playing")
                    download, began = bytes_of(requests), time.perf_counter()
                    page.evaluate("document.querySelector('.hero .primary').click()")
                    page.wait_for_selector("#decision[data-confirm]")
                    times[film] += [1000 * (time.perf_counter() - began)] * bool(visit)
    print(
        f"From a first press to the first decision. The front page's fight downloads {download / 1000:.0f} KB"
    )
    for film, each in times.items():
        print(
            f"  with the fight {film}: median {median(each):.0f} ms, "
            f"from {min(each):.0f} to {max(each):.0f} ms"
        )
    return median(times["playing"]) <= max(times["never started"])
