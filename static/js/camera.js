// The camera chooses what part of the map is in view. It follows the fight until the player pans or zooms.

import { hiddenIn, marginOf, pointsToShow, viewOf } from "./framing.js";
import { between, clamp, eased, tween } from "./tween.js";

const CLOSEST = 2.6;
const AIRCRAFT_RADIUS = 27;
const RING = 1.5; // The ring around the moving aircraft lies within this many times its radius.
const GLIDE_MS = 380;

export class Camera extends EventTarget {
  following = true;
  boost = 1;
  shunned = []; // The boxes of the cards on the map, which the camera keeps the fight out of.
  mover = null; // The place of the aircraft that the player is flying, which a shrinking map must not cut off.
  #goal = null;
  #glide = 0;
  #framing = null;
  #reframe = null;

  constructor(map) {
    super();
    this.map = map;
    const [left, top, width, height] = map.dataset.bounds.split(" ").map(Number);
    this.board = { left, top, width, height };
    this.#measure();
    this.view = { x: left + width / 2, y: top + height / 2, scale: this.farthest };
    new ResizeObserver(() => {
      const { width, height } = this;
      const showsMover = this.mover && this.contains(this.toScreen(this.mover));
      this.#measure();
      this.#look(showsMover ? this.#shiftedToShow(this.mover) : this.view);
      // A panel that grows by a line or two is no reason to move the fight.
      this.#reframe?.(width !== this.width || Math.abs(height - this.height) > 60);
    }).observe(map.parentElement);
  }

  get isSmall() {
    return this.width < 620 || this.height < 360;
  }

  get farthest() {
    return 0.95 * Math.min(this.width / this.board.width, this.height / this.board.height);
  }

  // The pixels from the middle of an aircraft to its nose.
  get radius() {
    return AIRCRAFT_RADIUS * this.view.scale * this.boost;
  }

  toScreen({ x, y }, view = this.view) {
    return { x: (x - view.x) * view.scale + this.width / 2, y: (y - view.y) * view.scale + this.height / 2 };
  }

  contains({ x, y }, margin = 0) {
    return x >= margin && y >= margin && x <= this.width - margin && y <= this.height - margin;
  }

  // Returns where the line from the middle of the screen to a point beyond it crosses its edge.
  edgeToward({ x, y }) {
    const [across, down] = [this.width / 2, this.height / 2];
    const share = Math.min(across / Math.abs(x - across), down / Math.abs(y - down));
    return { x: across + (x - across) * share, y: down + (y - down) * share };
  }

  // Frames the `needed` and `wanted` points, as framing.js describes. The camera stays still if its view is nearly as good.
  frame(needed, wanted, { atOnce = false, isChoosing = false } = {}) {
    if (!needed.length && !wanted.length) return;
    const chosen = () => pointsToShow(this, needed, wanted, isChoosing);
    this.#framing = () => viewOf(this, chosen());
    this.#reframe = (isAbrupt) => this.frame(needed, wanted, { atOnce: isAbrupt, isChoosing });
    if (!this.following) return;
    const [points, now] = [chosen(), this.#goal ?? this.view];
    const goal = viewOf(this, points);
    if (atOnce) {
      this.#stopGliding();
      return this.#look(goal);
    }
    const isShown = points.every((point) => this.contains(this.toScreen(point, now), 0.85 * marginOf(this, now.scale)));
    const isClose = now.scale >= goal.scale * (isChoosing ? 0.88 : 0.75) && (!isChoosing || now.scale >= Math.min(goal.scale, 0.9));
    if (!isShown || !isClose || hiddenIn(this, now, points) > hiddenIn(this, goal, points)) this.#glideTo(goal);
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
    const scale = clamp(before * factor, this.farthest, CLOSEST);
    const shift = 1 / before - 1 / scale;
    this.takeOver({ x: x + (about.x - this.width / 2) * shift, y: y + (about.y - this.height / 2) * shift, scale });
  }

  takeOver(view) {
    this.following = false;
    this.#stopGliding();
    this.#look(view);
  }

  #measure() {
    this.width = this.map.parentElement.clientWidth || 1;
    this.height = this.map.parentElement.clientHeight || 1;
  }

  // Returns the view, moved by as little as will show the whole of an aircraft at this point.
  #shiftedToShow(point) {
    const { x, y, scale } = this.view;
    const [across, down] = [this.width, this.height].map((size) => Math.max(0, size / 2 - RING * this.radius) / scale);
    return { x: clamp(x, point.x - across, point.x + across), y: clamp(y, point.y - down, point.y + down), scale };
  }

  #stopGliding() {
    this.#glide++;
    this.#goal = null;
  }

  #glideTo(goal) {
    const [from, glide] = [this.view, ++this.#glide];
    this.#goal = goal;
    const at = (name, share) => between(from[name], goal[name], eased(share));
    const draw = (share) => this.#look({ x: at("x", share), y: at("y", share), scale: at("scale", share) });
    tween(GLIDE_MS, draw, () => glide !== this.#glide);
  }

  #look({ x, y, scale }) {
    const { left, top, width, height } = this.board;
    this.view = this.following ? { x, y, scale } : { x: clamp(x, left, left + width), y: clamp(y, top, top + height), scale };
    const [across, down] = [this.width / scale, this.height / scale];
    this.box = { x: this.view.x - across / 2, y: this.view.y - down / 2, width: across, height: down };
    this.map.setAttribute("viewBox", Object.values(this.box).join(" "));
    this.boost = Math.round(10 * Math.max(1, 0.5 / scale)) / 10;
    this.map.classList.toggle("distant", scale < 0.82);
    if (this.map.style.getPropertyValue("--boost") !== String(this.boost)) this.map.style.setProperty("--boost", this.boost);
    this.dispatchEvent(new Event("move"));
  }
}
