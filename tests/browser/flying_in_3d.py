"""Opening the 3D view, and looking at what it has painted."""

from rules.core.record_files import write_record
from tests.services.visitors import Visitor

PRELUDE = """
const script = document.querySelector("script[src*='js/table']");
const load = (name) => import(new URL(name, script.src));
const { timeline } = await import(script.src);
const { sky } = timeline;
const theatre = sky?.theatre;
const painted = () => new Promise((done) => theatre.addEventListener("painted", done, { once: true }));
"""
COUNT_PICTURES = """() => {
  const { drawImage } = CanvasRenderingContext2D.prototype;
  window.strokes = 0;
  CanvasRenderingContext2D.prototype.drawImage = function (...given) {
    window.strokes++;
    return drawImage.apply(this, given);
  };
}"""
COLOURS = """
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
const count = (passes) => data.filter((_, at) => at % 4 === 0 && passes(...data.subarray(at, at + 3))).length;
return [count((r, g, b) => b > 190 && r < 60), count((r, g, b) => r > 190 && b < 70)];
"""
"""The body of a function that counts the pixels of a `canvas` in Blue's paint, and those in Red's."""


def uploaded(site, record):
    """Return the path of the game in a record, which may be given as a file's bytes."""
    content = record if isinstance(record, bytes) else write_record(record)
    return Visitor(site.url).open_record(content)


def run(page, body, given=None):
    """Run the body of a function that can use the names in `PRELUDE`, and `given`."""
    return page.evaluate(f"async (given) => {{ {PRELUDE} {body} }}", given)


def in_3d(page):
    if "view=3d" not in page.url and "stream" not in page.url:
        page.get_by_role("button", name="3D").click()
    page.wait_for_selector("#table[data-sky]")
    run(page, "theatre.wake(); await painted();")
    return page


def view_of(page):
    return run(page, "theatre.wake(); await painted(); return theatre.camera.view;")


def comes_to_rest(page, seconds=30):
    """Say whether half a second goes by in which no canvas is painted. `COUNT_PICTURES` must have run."""
    for _ in range(2 * seconds):
        page.evaluate("strokes = 0")
        page.wait_for_timeout(500)
        if not page.evaluate("strokes"):
            return True
    return False


def hide(page, hidden=True):
    """Tell the page that its tab is hidden. Headless Chromium has no real way to hide one."""
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )
