"""The 3D view puts things where arithmetic, the plan and the record say that they are."""

from math import dist, pi

import pytest

from games.boards.dogfight.geometry import BOX_WIDTH
from games.boards.drawing.counters import RING
from games.boards.drawing.projection import Place, Projection
from rules.registry import RULESETS
from tests.browser.flying_in_3d import in_3d, run, uploaded
from tests.games.play.long_games import played
from tests.migrated import ROOT

SMALL = {"viewport": {"width": 800, "height": 420}}
FOCAL = 1.02 * 600
"""The focal length for a frame of 900 by 400 pixels, since 600 is the square root of its area."""

# Each case is the camera's yaw and tilt, a place, and its point. The camera is 10 units from 5, 5, 3.
KNOWN_POINTS = [
    (0, 0, (5, 5, 3), (500, 300)),
    (0, 0, (6, 5, 3), (500 + FOCAL / 10, 300)),
    (0, 0, (5, 5, 5), (500, 300 - 2 * FOCAL / 10)),
    (0, 0, (6, 15, 2), (500 + FOCAL / 20, 300 + FOCAL / 20)),
    (pi / 2, 0, (5, 6, 3), (500 - FOCAL / 10, 300)),
    (pi / 2, 0, (0, 4, 3), (500 + FOCAL / 5, 300)),
    (pi, 0, (6, 5, 3), (500 - FOCAL / 10, 300)),
    # At this tilt the eye is 5 units above the target, and the horizon is half a focal length above it.
    (0, 0.5, (5, 5, 3), (500, 300)),
    (0, 0.5, (5, 15, 3), (500, 300 - FOCAL / 2 + 5 * FOCAL / 20)),
    (0, 0.5, (5, 1000, 8), (500, 300 - FOCAL / 2)),
]

EVERY_ROW = """
const { poseOf } = await load("pieces.js");
const rows = [];
for (let seq = 0; seq <= timeline.latest; seq++) {
  timeline.seek(seq);
  do { theatre.wake(); await painted(); } while (theatre.scene.seq !== seq || timeline.shown !== seq);
  const { film } = theatre.scene;
  const inSky = theatre.aircraft.map(({ id, side, place, heading, pitch }) => [id, {
    side, place: place.map((units) => units * film.unit),
    attitude: [heading, pitch].map((angle) => angle * 180 / Math.PI),
  }]);
  const onPlan = [...document.querySelectorAll("#pieces .piece")].map((piece) => [piece.id.slice(6), {
    ...poseOf(piece), classes: [...piece.classList],
    level: document.querySelector(`[data-level][data-piece="${piece.id.slice(6)}"]`)?.dataset.level,
  }]);
  rows.push([film.takes.get(seq).projection, Object.fromEntries(inSky), Object.fromEntries(onPlan)]);
}
return rows;
"""

THE_FILM = """
const [{ Film }, { sceneAtTime }] = await Promise.all([load("sky/film.js"), load("sky/scenes.js")]);
await sky.reel.need(0, timeline.latest);
const takes = sky.reel.leadingTo(timeline.latest);
const film = new Film(takes, sky.reel.setting.stage);
const metres = (place) => place.map((units) => units * film.unit);
const passes = takes.flatMap(({ seq, pieces }) => pieces.map(({ id, place }) => {
  const track = film.tracks.get(id);
  return [place, metres(track.placeAt(track.timeAtRow(seq)))];
}));
const pictures = [];
for (let time = film.start; time < film.end; time += 1 / (30 * film.secondsInTurn)) {
  pictures.push(Object.fromEntries(sceneAtTime(film, time).aircraft.map(({ id, place }) => [id, place])));
}
return { passes, pictures, seconds: (film.finale - film.start) * film.secondsInTurn };
"""


def golden(slug):
    return (ROOT / "tests/rules/playthroughs" / slug / "explorer.json").read_bytes()


# Spitfire's golden playthrough ends in its first turn, so a longer game joins it.
GAMES = {slug: lambda slug=slug: golden(slug) for slug in RULESETS} | {
    "more spitfire": lambda: played("spitfire", "air-superiority", rows=150)
}


@pytest.fixture(params=GAMES)
def page(request, visit, site):
    return in_3d(visit(f"{uploaded(site, GAMES[request.param]())}?at=0&view=3d", **SMALL))


def test_known_places_are_projected_to_known_points(visit):
    points = visit("/settings").evaluate(
        """async (cases) => {
          const { Lens } = await import("/static/js/sky/lens.js");
          const screen = { width: 1000, height: 600, frame: { x: 500, y: 300, width: 900, height: 400 } };
          const lensOf = (yaw, tilt) => new Lens({ target: [5, 5, 3], yaw, tilt, range: 10 }, screen);
          return cases.map(([yaw, tilt, place]) => lensOf(yaw, tilt).project(place));
        }""",
        KNOWN_POINTS,
    )
    assert [(point["x"], point["y"]) for point in points] == [pytest.approx(case[3]) for case in KNOWN_POINTS]


@pytest.mark.slow
def test_the_sky_and_the_plan_agree_on_every_aircraft_at_every_row(page):
    rows = run(page, EVERY_ROW)
    assert len(rows) == int(page.locator("#scrubber").get_attribute("max")) + 1
    for figures, in_sky, on_plan in rows:
        projection = Projection(*figures)
        assert in_sky.keys() == on_plan.keys()
        for name, aircraft in in_sky.items():
            piece, place = on_plan[name], Place(*aircraft["place"])
            # Counters that share a hex or a block are moved apart within it.
            ring = RING * ("stacked" in piece["classes"])
            x, y = projection.point(place)
            assert abs(x - piece["x"]) <= (BOX_WIDTH / 2 if projection.up else ring + 1)
            assert abs(y - piece["y"]) <= (1 if projection.up else ring + 1)
            assert projection.angle(*(round(angle, 6) for angle in aircraft["attitude"])) == piece["angle"]
            assert projection.level(place) == (piece["level"] or "")
            assert f"s{aircraft['side']}" in piece["classes"]


def test_the_film_passes_through_every_played_position_with_no_jump_in_two_minutes(page):
    film = run(page, THE_FILM)
    assert film["passes"]
    assert max(dist(played, flown) for played, flown in film["passes"]) < 0.01
    steps = [
        dist(before[name], after[name])
        for before, after in zip(film["pictures"], film["pictures"][1:], strict=False)
        for name in before.keys() & after.keys()
    ]
    assert 0 < max(steps) < 0.5, "An aircraft moves over half a hex in a thirtieth of a second"
    assert film["seconds"] <= 120
