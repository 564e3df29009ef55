// Each tag stays its own size at any zoom, and takes the nearest spot that covers nothing. Where room is short it says less.
// An aircraft that is out of view leaves its tag at the edge, pointing the way and giving the range.

import { apart, covered, grown, isClear, moveTo, sizeOf, within } from "./boxes.js";
import { pieceNamed, poseOf } from "./pieces.js";
import { clamp } from "./tween.js";

const BEARINGS = [90, 270, 0, 180, 45, 135, 315, 225, 20, 160, 340, 200, 68, 112, 292, 248].map((degrees) => (degrees * Math.PI) / 180);
const ring = (extra) => BEARINGS.map((bearing) => ({ bearing, extra }));
const NEAR = [0, 16, 34, 56, 80].flatMap(ring);
const FAR = [105, 135, 170, 210, 260].flatMap(ring);
const FORMS = ["full", "far", "brief", "tiny"];
const MOST_COVER = 0.2; // The tags together may cover this share of the map.

export class Tags {
  placed = [];
  #tags = [];
  #lastSpots = new Map();

  constructor(camera) {
    this.camera = camera;
  }

  // Reading sizes makes the browser lay the page out, so it is done once a swap and not once a frame.
  measure(own) {
    this.#tags = [...document.querySelectorAll("#tags > p")].map((element) => {
      const { piece: name, at } = element.dataset;
      const [x, y] = at?.split(" ").map(Number) ?? [];
      element.classList.toggle("own", Boolean(own) && name === own);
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
    let room = MOST_COVER * area(camera) - tags.reduce((sum, { sizes, piece }) => sum + (piece ? area(sizes.brief) : 0), 0);
    this.placed = [];
    for (const tag of tags.sort((a, b) => rank(a) - rank(b))) {
      const { element, sizes, anchor, piece } = tag;
      const isBeyond = !camera.contains(anchor);
      const fullest = isBeyond ? "far" : "full";
      const extra = area(sizes[fullest]) - area(sizes.brief);
      const tries = [...(extra <= Math.max(0, room) ? [[fullest, NEAR]] : []), ["brief", NEAR], ...(piece ? [["tiny", NEAR], ["tiny", FAR]] : [])];
      let box = null;
      const [form] = (piece || !isBeyond ? tries : []).find(([each, spots]) => (box = this.spotFor(tag.name, sizes[each], anchor, taken, spared, spots))) ?? [];
      element.classList.toggle("placed", Boolean(box));
      if (!box) continue;
      if (form === fullest) room -= extra;
      if (element.dataset.form !== form) element.dataset.form = form;
      element.classList.toggle("beyond", isBeyond);
      this.lead(element, box, anchor);
      taken.push(grown(box, isBeyond ? 5 : 2));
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
      const cost = price + covered(box, spared) / 6 + (isBeyond ? apart(box, near) - size.width / 2 : 0);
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
