// The camera chooses what part of the map is in view. It follows the fight until the player pans or zooms.

import { between, clamp, eased, tween } from "./tween.js";

const CLOSEST = 2.6;
const CLOSEST_FOLLOWING = 1.15;
const SMALLEST_TO_TAP = 0.62; // This is in screen pixels for each map unit. A hex is 60 units wide.
const MARGIN = 95;
const GLIDE_MS = 380;

export class Camera extends EventTarget {
  following = true;
  #glide = 0;
  #framing = null;

  constructor(map) {
    super();
    this.map = map;
    const [left, top, width, height] = map.dataset.bounds.split(" ").map(Number);
    this.board = { left, top, width, height };
    this.#measure();
    this.view = { x: left + width / 2, y: top + height / 2, scale: this.#farthest() };
    new ResizeObserver(() => {
      this.#measure();
      this.#look((this.following && this.#framing?.()) || this.view);
    }).observe(map.parentElement);
  }

  toScreen({ x, y }) {
    const { view, width, height } = this;
    return { x: (x - view.x) * view.scale + width / 2, y: (y - view.y) * view.scale + height / 2 };
  }

  // Keeps the `needed` points in view at a size that can be tapped, with as many `wanted` ones as then fit.
  // With none needed, it shows all that are wanted.
  frame(needed, wanted, { atOnce = false } = {}) {
    if (!needed.length && !wanted.length) return;
    const chosen = () => this.#choose(needed, wanted);
    this.#framing = () => this.#fit(chosen());
    if (!this.following) return;
    const goal = this.#framing();
    if (atOnce) return this.#look(goal);
    const ratio = this.view.scale / goal.scale;
    const tappable = !needed.length || this.view.scale >= Math.min(SMALLEST_TO_TAP, goal.scale);
    if (ratio < 0.78 || !tappable || !chosen().every((point) => this.#shows(point))) this.#glideTo(goal);
  }

  follow() {
    this.following = true;
    this.#glideTo(this.#framing?.() ?? this.view);
  }

  panBy(dx, dy) {
    const { x, y, scale } = this.view;
    this.takeOver({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  // Zooms about a point of the screen, by default its middle.
  zoomBy(factor, about = { x: this.width / 2, y: this.height / 2 }) {
    const { x, y, scale: before } = this.view;
    const scale = clamp(before * factor, this.#farthest(), CLOSEST);
    const shift = 1 / before - 1 / scale;
    this.takeOver({ x: x + (about.x - this.width / 2) * shift, y: y + (about.y - this.height / 2) * shift, scale });
  }

  takeOver(view) {
    this.following = false;
    this.#glide++;
    this.#look(view);
  }

  #measure() {
    this.width = this.map.parentElement.clientWidth || 1;
    this.height = this.map.parentElement.clientHeight || 1;
  }

  #farthest() {
    return 0.95 * Math.min(this.width / this.board.width, this.height / this.board.height);
  }

  #choose(needed, wanted) {
    if (!needed.length) return wanted;
    const distance = ({ x, y }) => Math.hypot(x - needed[0].x, y - needed[0].y);
    const chosen = [...needed];
    for (const point of wanted.toSorted((a, b) => distance(a) - distance(b))) {
      if (this.#fit([...chosen, point]).scale >= SMALLEST_TO_TAP) chosen.push(point);
    }
    return chosen;
  }

  #fit(points) {
    const xs = points.map(({ x }) => x);
    const ys = points.map(({ y }) => y);
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const scale = Math.min(this.width / (right - left + 2 * MARGIN), this.height / (bottom - top + 2 * MARGIN));
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale: clamp(scale, this.#farthest(), CLOSEST_FOLLOWING) };
  }

  #shows(point) {
    const { x, y } = this.toScreen(point);
    const margin = 0.8 * MARGIN * this.view.scale;
    return x >= margin && y >= margin && x <= this.width - margin && y <= this.height - margin;
  }

  #glideTo(goal) {
    const [from, glide] = [this.view, ++this.#glide];
    const at = (name, share) => between(from[name], goal[name], eased(share));
    const draw = (share) => this.#look({ x: at("x", share), y: at("y", share), scale: at("scale", share) });
    tween(GLIDE_MS, draw, () => glide !== this.#glide);
  }

  #look({ x, y, scale }) {
    const { left, top, width, height } = this.board;
    this.view = { x: clamp(x, left, left + width), y: clamp(y, top, top + height), scale };
    const [across, down] = [this.width / scale, this.height / scale];
    this.box = { x: this.view.x - across / 2, y: this.view.y - down / 2, width: across, height: down };
    this.map.setAttribute("viewBox", Object.values(this.box).join(" "));
    this.boost = Math.round(10 * Math.max(1, 0.5 / scale)) / 10;
    this.map.style.setProperty("--boost", this.boost);
    this.dispatchEvent(new Event("move"));
  }
}
