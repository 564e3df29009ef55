// The board as a whole: swaps in a position, and keeps the tags, the cards and the minimap in step with it.

import { Camera } from "./camera.js";
import { Captions } from "./captions.js";
import { Cards } from "./cards.js";
import { steer } from "./gestures.js";
import { Ground } from "./ground.js";
import { wireInspector } from "./inspector.js";
import { allPieces, pieceNamed, poseOf, set, shape } from "./pieces.js";
import { drawSideView } from "./side_view.js";
import { Tags } from "./tags.js";
import { Wakes } from "./wakes.js";

const DOTS_ACROSS = 22; // This many dots would span the minimap.

export class Board {
  mover = null; // The piece that this player last decided for, which the camera stays with.
  isCovered = false; // While the 3D view covers the plan, nothing on it is laid out.
  #hasPlan = false;
  #odds = null;
  #route = [];
  #zone = null;
  #cell = { width: 60, height: 52 }; // The size of a destination, in map units.

  constructor(table) {
    this.table = table;
    this.camera = new Camera(document.getElementById("map"));
    new Ground(this.camera);
    this.wakes = new Wakes(this.camera);
    this.cards = new Cards(this.camera);
    this.tags = new Tags(this.camera);
    this.captions = new Captions(this.camera, this.tags);
    this.stopInspecting = wireInspector(this.camera, this.tags);
    this.camera.addEventListener("move", () => this.arrange());
    const resizing = new ResizeObserver(() => this.refresh());
    for (const each of table.querySelectorAll(".map-frame, .map-buttons, .map-card")) resizing.observe(each);
    document.getElementById("side-switch")?.addEventListener("click", ({ target }) => {
      target.setAttribute("aria-pressed", document.getElementById("side-view").classList.toggle("asked-for"));
    });
    steer(this.camera);
    this.refresh();
    this.reframe({ atOnce: true });
  }

  // htmx morphs the page at once; only the settling that follows is asynchronous.
  swap(html) {
    htmx.swap({ sourceElement: this.table, target: this.table, swap: "none", text: html });
    this.stopInspecting();
    this.refresh();
  }

  // Follows a change of the planned move. The plan is null once the decision is over, and has no `mover` while a choice is only hovered over.
  preview(plan) {
    const { mover, odds } = plan ?? {};
    const hasChanged = (mover && mover !== this.mover) || this.#hasPlan !== Boolean(plan);
    [this.mover, this.#odds, this.#hasPlan] = [mover ?? this.mover, odds, Boolean(plan)];
    this.table.dispatchEvent(new Event("preview"));
    if (this.isCovered) return;
    if (hasChanged) this.#measureTags();
    this.#measurePlan();
    if (mover) this.reframe();
    this.arrange();
  }

  reframe(options) {
    if (this.isCovered) return;
    const isLive = !this.table.hasAttribute("data-replaying");
    const all = (selector) => (isLive ? [...this.camera.map.querySelectorAll(selector)] : []);
    const own = isLive && pieceNamed(this.mover);
    this.camera.mover = own ? poseOf(own) : null;
    const needed = [...all(".destination.picked"), ...(own ? [own] : []), ...all(".destination, .aim, [data-keep-clear]")];
    const wanted = [...allPieces(), ...this.camera.map.querySelectorAll("[data-keep-in-view]")];
    const zone = isLive && this.#zone && !this.camera.isSmall ? [this.#zone] : [];
    // The camera leaves room for a hex around each point, so a wider destination gives it both ends.
    const reach = Math.max(0, this.#cell.width / 2 - 30);
    const pointsOf = (each) => (reach && each.matches(".destination") ? [-reach, reach] : [0]).map((dx) => ({ ...poseOf(each), x: poseOf(each).x + dx }));
    const others = wanted.map((each) => ({ ...poseOf(each), isStacked: each.matches(".stacked") }));
    const shots = this.tags.events.filter(({ isShot }) => isShot);
    this.camera.frame(needed.flatMap(pointsOf), [...others, ...shots, ...zone], { isChoosing: all(".destination").length > 0, ...options });
  }

  arrange() {
    const { camera } = this;
    if (!camera.box || this.isCovered) return;
    const boxAt = (point, size) => ({ ...camera.toScreen(point), width: size, height: size });
    const boxes = (selector, size) => [...camera.map.querySelectorAll(selector)].map((each) => boxAt(poseOf(each), size));
    const { length = 1 } = document.getElementById("pieces").dataset; // Aircraft that are seen from the side are longer than they are high.
    const aircraft = boxes("#pieces .piece", 2.05 * camera.radius).map((box) => ({ ...box, width: length * box.width }));
    const { scale } = camera.view;
    const cell = (box) => ({ ...box, width: this.#cell.width * scale, height: this.#cell.height * scale });
    const rings = [...boxes("#pieces .active", 2.5 * camera.radius), ...boxes(".aim", 72 * scale)];
    const marks = this.tags.events.map((point) => boxAt(point, 1.5 * camera.radius));
    const fight = [...aircraft, ...rings, ...marks, ...boxes(".destination, [data-keep-clear], .sketch [data-keep-in-view]").map(cell)];
    const taken = [...fight, ...this.cards.arrange(fight, !aircraft.every((each) => camera.contains(each)))];
    const spared = this.#route.map((point) => boxAt(point, 16));
    if (this.#zone) spared.push({ ...camera.toScreen(this.#zone), width: 0.6 * scale * this.#zone.width, height: 0.6 * scale * this.#zone.height });
    this.captions.placeOdds(taken, spared);
    this.tags.arrange(taken, spared, this.#focus ? camera.toScreen(poseOf(this.#focus)) : { x: camera.width / 2, y: camera.height / 2 });
    this.captions.placeNames(taken);
    this.captions.placePrimer([...taken, ...spared]);
    set(document.querySelector("#minimap > rect"), camera.box);
  }

  refresh() {
    if (this.isCovered) return;
    this.cards.measure();
    this.#measureTags();
    this.#measurePlan();
    this.arrange();
    const size = this.camera.board.width / DOTS_ACROSS;
    const dots = allPieces().map((piece) => {
      const { x, y } = poseOf(piece);
      const side = piece.classList.contains("s0") ? { class: "s0", rx: size } : { class: "s1" };
      return shape("rect", { x: x - size / 2, y: y - size / 2, width: size, height: size, ...side });
    });
    document.querySelector("#minimap g").replaceChildren(...dots);
  }

  get #isDeciding() {
    return this.#hasPlan && !this.table.hasAttribute("data-replaying");
  }

  get #focus() {
    return (this.#isDeciding && pieceNamed(this.mover)) || document.querySelector("#pieces .piece.active");
  }

  // A player who picks among several aircraft sees the ring and the tags follow the pick.
  #measureTags() {
    const own = this.#isDeciding && pieceNamed(this.mover);
    for (const piece of own ? allPieces() : []) piece.classList.toggle("active", piece === own);
    for (const tag of own ? document.querySelectorAll("[data-slot] [data-tag-of]") : []) {
      document.querySelector(`#tags [data-piece="${tag.dataset.tagOf}"]`)?.replaceChildren(...tag.cloneNode(true).childNodes);
    }
    this.tags.measure(own && this.table.hasAttribute("data-deciding") && this.mover);
  }

  // Tags keep off the planned path if they can, so this notes some points along it, and the zone that the guns would cover.
  #measurePlan() {
    this.captions.measure(this.#odds);
    drawSideView(this.#focus, !this.table.hasAttribute("data-replaying"));
    const cell = this.camera.map.querySelector(".destination use")?.getBBox();
    if (cell?.width) this.#cell = { width: cell.width + 6, height: cell.height + 6 };
    const route = this.camera.map.querySelector("[data-slot] path.route");
    const length = route?.getTotalLength() ?? 0;
    const shift = route?.parentElement.hasAttribute("transform") ? poseOf(route.parentElement) : { x: 0, y: 0 };
    const points = Array.from({ length: Math.min(20, length / 20) }, (_, index) => route.getPointAtLength(index * Math.max(20, length / 20)));
    this.#route = points.map(({ x, y }) => ({ x: x + shift.x, y: y + shift.y }));
    const zone = this.camera.map.querySelector("[data-slot] .fire-zone")?.getBBox();
    this.#zone = zone && { x: zone.x + zone.width / 2 + shift.x, y: zone.y + zone.height / 2 + shift.y, width: zone.width, height: zone.height };
  }
}
