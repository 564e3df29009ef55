// Each tag stays its own size at any zoom, and takes the nearest spot that covers nothing. Where room is short it says less.
// An aircraft that is out of view leaves its tag at the edge, pointing the way and giving the range.

import { apart, covered, grown, isClear, moveTo, overlap, sizeOf, within } from "./boxes.js";
import { pieceNamed, poseOf } from "./pieces.js";
import { between, clamp } from "./tween.js";

const BEARINGS = [90, 270, 0, 180, 45, 135, 315, 225, 20, 160, 340, 200, 68, 112, 292, 248].map((degrees) => (degrees * Math.PI) / 180);
const ring = (extra) => BEARINGS.map((bearing) => ({ bearing, extra }));
const CLOSE = [0, 9, 18, 32].flatMap(ring);
const NEAR = [...CLOSE, ...[50, 75].flatMap(ring)];
const FAR = [105, 135, 170, 210, 260].flatMap(ring);
const ANY = [...NEAR, ...FAR];
const FORMS = ["full", "far", "ranged", "brief", "tiny"];
// Each kind of tag tries these forms in turn, each in its spots, until one fits.
const TRIES = {
  own: [["full", NEAR], ["brief", NEAR], ["tiny", ANY]],
  other: [["full", CLOSE], ["brief", NEAR], ["tiny", ANY]],
  beyond: [["far", CLOSE], ["ranged", NEAR], ["brief", NEAR], ["ranged", ANY], ["brief", ANY], ["tiny", ANY]],
};
const MOST_COVER = 0.16; // The tags together may cover this share of the map.
const MOST_PIXELS = 36000;

export class Tags {
  placed = [];
  #tags = [];
  #lastSpots = new Map();

  constructor(camera) {
    this.camera = camera;
  }

  // The points of the map at which shots and wrecks are labelled.
  get events() {
    return this.#tags.filter(({ piece }) => !piece).map(({ element, point }) => ({ ...point, isShot: !element.matches(".lost") }));
  }

  // Reading sizes makes the browser lay the page out, so it is done once a swap and not once a frame.
  measure(own) {
    this.#tags = [...document.querySelectorAll("#tags > p")].map((element) => {
      const { piece: name, at } = element.dataset;
      const [x, y] = at?.split(" ").map(Number) ?? [];
      element.classList.toggle("own", Boolean(own) && name === own);
      const bearing = element.querySelector("q");
      if (bearing) [element.dataset.range] = bearing.textContent.split(/,| at /);
      return { element, name: name ?? `${at} ${element.textContent}`, piece: name && pieceNamed(name), point: { x, y }, sizes: {} };
    });
    for (const form of FORMS) {
      for (const { element } of this.#tags) element.dataset.form = form;
      for (const { element, sizes } of this.#tags) sizes[form] = sizeOf(element);
    }
  }

  // Places the tags off the `taken` boxes, which it adds to, and if it can off the `spared` ones. Those nearest to `focus` choose first.
  arrange(taken, spared, focus) {
    const { camera } = this;
    const tags = this.#tags.map((tag) => ({ ...tag, anchor: camera.toScreen(tag.piece ? poseOf(tag.piece) : tag.point) }));
    const rank = ({ anchor, piece, element }) => apart(anchor, focus) + (piece ? 0 : element.matches(".lost") ? 3000 : 150);
    const area = ({ width, height }) => width * height;
    let room = Math.min(MOST_PIXELS, MOST_COVER * area(camera)) - tags.reduce((sum, { sizes, piece }) => sum + (piece ? area(sizes.brief) : 0), 0);
    this.placed = [];
    for (const tag of tags.sort((a, b) => rank(a) - rank(b))) {
      const { element, sizes, anchor, piece } = tag;
      const isBeyond = !camera.contains(anchor);
      const fullest = isBeyond ? "far" : "full";
      const extra = area(sizes[fullest]) - area(sizes.brief);
      const tries = (piece && isBeyond ? TRIES.beyond : element.matches(".own") ? TRIES.own : TRIES.other).filter(
        ([each]) => (each !== fullest || extra <= Math.max(0, room)) && (piece || each !== "tiny"),
      );
      let box = null;
      const [form] = (piece || !isBeyond ? tries : []).find(([each, spots]) => (box = this.spotFor(tag.name, sizes[each], anchor, taken, spared, spots))) ?? [];
      element.classList.toggle("placed", Boolean(box));
      if (!box) continue;
      if (form === fullest) room -= extra;
      if (element.dataset.form !== form) element.dataset.form = form;
      element.classList.toggle("beyond", isBeyond);
      this.lead(element, box, anchor);
      taken.push(grown(box, isBeyond ? 5 : 2));
      if (!isBeyond) spared.push(...leaderOf(box, anchor, camera.radius));
      if (piece) this.placed.push({ element, box, anchor });
    }
  }

  // Returns the best clear box of this size beside the `anchor`, or null. A tag prefers the spot that it had before.
  spotFor(name, size, anchor, taken, spared = [], spots = NEAR) {
    const { camera } = this;
    const isBeyond = !camera.contains(anchor);
    const near = isBeyond ? camera.edgeToward(anchor) : anchor;
    const last = this.#lastSpots.get(name);
    let best = null;
    for (const spot of spots.includes(last) ? [last, ...spots] : spots) {
      const price = 2 * spot.extra - (spot === last ? 45 : 0);
      if (best && price >= best.cost) break;
      const gap = (isBeyond ? 0 : camera.radius + 3) + spot.extra;
      const [cos, sin] = [Math.cos(spot.bearing), Math.sin(spot.bearing)];
      const wanted = { x: near.x + cos * (gap + size.width / 2), y: near.y + sin * (gap + size.height / 2), ...size };
      const box = within(camera, wanted, isBeyond ? 12 : 4);
      if (!isClear(box, taken)) continue;
      const crossings = spot.extra && !isBeyond ? leaderOf(box, anchor, camera.radius).filter((dot) => !isClear(dot, taken)).length : 0;
      const cost = price + covered(box, spared) / 6 + 45 * crossings + (isBeyond ? Math.max(0, apart(box, near) - size.width / 2) : 0);
      if (!best || cost < best.cost) best = { ...box, cost, spot };
    }
    if (best) this.#lastSpots.set(name, best.spot);
    return best;
  }

  // Moves a tag to its box, with a line that leads toward its `anchor`.
  lead(element, box, anchor) {
    const bearing = Math.atan2(anchor.y - box.y, anchor.x - box.x);
    const gap = Math.min(box.width / 2 / Math.abs(Math.cos(bearing)), box.height / 2 / Math.abs(Math.sin(bearing)));
    moveTo(element, box);
    element.style.setProperty("--bearing", `${bearing.toFixed(2)}rad`);
    element.style.setProperty("--gap", `${Math.round(gap)}px`);
    element.style.setProperty("--reach", `${Math.round(clamp(apart(box, anchor) - gap - 0.55 * this.camera.radius, 0, 300))}px`);
  }
}

// Returns small boxes along the line from a tag to its aircraft, so that other tags can keep off it.
function leaderOf(box, anchor, radius) {
  const [length, dots] = [apart(box, anchor), []];
  for (let along = 1.4 * radius; along < length; along += 14) {
    const dot = { x: between(anchor.x, box.x, along / length), y: between(anchor.y, box.y, along / length), width: 10, height: 10 };
    if (overlap(dot, box)) break;
    dots.push(dot);
  }
  return dots;
}
