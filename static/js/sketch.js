// What is drawn over a position by hand: arrows and marks, and the dashed tracks of lines that were never flown.
// It is drawn on the plan here, and handed to the 3D view through the timeline.

import { pieceNamed, shape } from "./pieces.js";
import { placeSketch } from "./sky/sketches.js";

const HEAD = 13; // The pixels along an arrow's head.
const LABEL = 12;

// Returns an unseen point that the camera keeps in view.
const spotAt = (point) => shape("g", { transform: `translate(${point})`, "data-keep-in-view": "" });

export class Sketch {
  #drawn = { marks: [], lines: [] };
  #projection = null;
  #scale = 0;

  constructor(timeline, reel) {
    Object.assign(this, { timeline, reel, camera: timeline.board.camera });
    [this.under, this.over] = ["[data-slot=under]", "[data-slot=over]"].map((slot) => {
      const group = shape("g", { class: "sketch" });
      this.camera.map.querySelector(slot).before(group);
      return group;
    });
    this.camera.addEventListener("move", () => this.camera.view.scale !== this.#scale && this.#draw());
  }

  // Each mark has a `kind`, a point `at` and perhaps one that it points `to`. Each line has a `label` and its `tracks`.
  async show({ marks = [], lines = [] } = {}) {
    const { timeline, reel } = this;
    const curved = (line) => ({ ...line, tracks: line.tracks.map((track) => ({ ...track, places: smoothed(track.places) })) });
    const drawn = (this.#drawn = { marks, lines: lines.map(curved) });
    const seq = timeline.supposed?.start ?? timeline.shown;
    if (lines.length && !reel.takes[seq]) await reel.need(seq, seq).catch(() => {});
    if (drawn !== this.#drawn) return;
    this.#projection = (timeline.supposed?.takes.at(-1) ?? reel.takes[seq])?.projection;
    this.#draw();
    timeline.sketch = marks.length || lines.length ? { placed: (scene, plan) => placeSketch(drawn, scene, plan) } : null;
    timeline.dispatchEvent(new Event("sketch"));
  }

  #draw() {
    const { marks, lines } = this.#drawn;
    this.#scale = this.camera.view.scale;
    const tracks = this.#projection ? lines.flatMap(({ label, tracks }) => tracks.flatMap((track, index) => this.#track(track, index ? "" : label))) : [];
    this.under.replaceChildren(...tracks);
    this.over.replaceChildren(...marks.flatMap((mark) => this.#mark(mark)));
  }

  #mark({ kind, at: [x, y], to }) {
    const size = 36 * this.camera.boost;
    const paths = {
      ring: () => `M${x - size} ${y}a${size} ${size} 0 1 0 ${2 * size} 0a${size} ${size} 0 1 0 ${-2 * size} 0`,
      cross: () => `M${x - size / 3} ${y - size / 3}l${size / 1.5} ${size / 1.5}m0 ${-size / 1.5}l${-size / 1.5} ${size / 1.5}`,
      arrow: () => {
        const back = Math.atan2(y - to[1], x - to[0]);
        const [left, right] = [-0.5, 0.5].map((turn) => [Math.cos, Math.sin].map((part, axis) => to[axis] + (HEAD / this.#scale) * part(back + turn)));
        return `M${x} ${y}L${to}M${left}L${to} ${right}`;
      },
    };
    const spots = [[x, y], ...(to ? [to] : [])].map(spotAt);
    return [shape("path", { class: "halo", d: paths[kind]() }), shape("path", { class: `drawn ${kind}`, d: paths[kind]() }), ...spots];
  }

  // Each aircraft leaves a ghost where the line ends. The first to fly is drawn boldly, and has the `label`.
  #track({ piece, side, places, end }, label) {
    const [east, north, up, [left, middle, top]] = this.#projection;
    const points = places.map((place) => [(place[0] - left) * east, (middle - place[1]) * north + (top - place[2]) * up]);
    const path = shape("path", { class: `supposed s${side}${label ? " first" : ""}`, d: `M${points.join(" ")}` });
    const ghost = shape("g", { class: label ? "first" : `s${side}`, transform: `translate(${points.at(-1)})`, ...(label && { "data-keep-in-view": "" }) });
    const art = end && pieceNamed(piece)?.querySelector("use.body")?.getAttribute("href");
    if (art) {
      const isWestward = up && end.heading > 180;
      const transform = up ? `scale(${isWestward ? -1 : 1} 1)rotate(${-1.5 * end.pitch})` : `rotate(${end.heading - 90})`;
      ghost.append(shape("use", { href: art.replace(/#(plan|left|right|side|formation)$/, up ? "#profile" : "#outline"), transform }));
    }
    if (!label) return [path, ghost];
    const name = shape("text", { y: 30 + LABEL / this.#scale, "stroke-width": 3 / this.#scale });
    name.style.fontSize = `${LABEL / this.#scale}px`;
    ghost.append(Object.assign(name, { textContent: label }));
    return [shape("path", { class: "halo", d: path.getAttribute("d") }), path, ghost, spotAt([points.at(-1)[0], points.at(-1)[1] + 24])];
  }
}

// Rounds off a path's corners, so that a weave between hexes looks like flight.
function smoothed(places, rounds = 3) {
  if (!rounds || places.length < 3) return places;
  const mixed = (from, to, share) => from.map((each, axis) => each + (to[axis] - each) * share);
  const shares = rounds === 3 ? [0.5] : [0.25, 0.75];
  const inner = places.slice(1).flatMap((place, index) => shares.map((share) => mixed(places[index], place, share)));
  return smoothed([places[0], ...inner, places.at(-1)], rounds - 1);
}
