// What aircraft leave on the map: shadows, and trails as ribbons that fade with age.
// Both are derived from #pieces whenever it changes, which keeps an update small and a shadow under a moving aircraft.

import { apart } from "./boxes.js";
import { bezier } from "./courses.js";
import { Ground } from "./ground.js";
import { allPieces, poseOf, set, shape } from "./pieces.js";
import { between } from "./tween.js";

const SUN = { x: 0.85, y: 0.53 }; // Shadows fall this way on the page.
const DATED = 2; // This many of the mover's latest ticks say how old they are.
const CLEARANCE = 75; // A tick that is nearer than this to an aircraft has no words, since they would be hidden.
const SAMPLES = 12; // A ribbon has this many straight edges along each leg.

export class Wakes {
  #drawn = "";

  constructor(camera) {
    this.shadows = shape("g", { class: "shadows" });
    // Ribbons are costly to draw, so they slide with the ground when the camera moves.
    this.ribbons = shape("svg", { id: "ribbons", "aria-hidden": true });
    camera.map.before(this.ribbons);
    new Ground(camera, this.ribbons);
    this.fresh = shape("g", {}); // The lines left by moves that are being animated.
    const layer = shape("g", { id: "wakes" });
    layer.append(this.shadows, this.fresh);
    const pieces = document.getElementById("pieces");
    pieces.before(layer);
    new MutationObserver(() => this.#draw()).observe(pieces, { subtree: true, childList: true, attributes: true });
    this.#draw();
  }

  // Starts a line behind a piece that is about to move, and returns a function that extends the line to a pose.
  behind(piece) {
    const { x, y } = poseOf(piece);
    const line = this.fresh.appendChild(shape("path", { class: `wake ${piece.classList.contains("s0") ? "s0" : "s1"}` }));
    let path = `M${x} ${y}`;
    return (pose) => set(line, { d: (path += ` ${pose.x} ${pose.y}`) });
  }

  // Removes those lines, when the next frame's trails are about to replace them.
  forget() {
    this.fresh.replaceChildren();
  }

  #draw() {
    this.#castShadows(allPieces().filter((piece) => piece.dataset.lift));
    const trails = [...document.querySelectorAll("#pieces .trail")];
    const wanted = trails.map((trail) => trail.outerHTML).join("");
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    this.ribbons.replaceChildren(...trails.map(ribbon));
  }

  #castShadows(pieces) {
    while (this.shadows.children.length > pieces.length) this.shadows.lastChild.remove();
    pieces.forEach((piece, number) => {
      const shadow = this.shadows.children[number] ?? this.shadows.appendChild(shape("g", {}));
      const picture = shadow.firstChild ?? shadow.appendChild(shape("use", {}));
      const { x, y, angle } = poseOf(piece);
      const { lift } = piece.dataset;
      const body = piece.querySelector(".body").getAttribute("href");
      const looks = ["stacked", "veiled", "pitched"].filter((look) => piece.classList.contains(look));
      if (/#(left|right)$/.test(body)) looks.push("banked");
      change(shadow, { transform: `translate(${x + lift * SUN.x} ${y + lift * SUN.y})rotate(${angle})`, class: looks.join(" ") });
      change(picture, { href: body.replace(/#(plan|left|right)$/, "#outline") });
    });
  }
}

// Sets only the attributes that differ, since setting any makes the browser draw the element again.
function change(element, attributes) {
  set(element, Object.fromEntries(Object.entries(attributes).filter(([name, value]) => element.getAttribute(name) !== value)));
}

// Returns a trail's ribbon. It has a band for each turn, with a tick where the next turn begins.
function ribbon(trail, number) {
  const spine = spineOf(trail);
  const last = (spine.length - 1) / SAMPLES;
  const ticks = trail.dataset.ticks?.split(" ").map(Number) ?? Array(last).keys();
  const ends = [...new Set([0, ...ticks, last])];
  const group = shape("g", { class: trail.getAttribute("class").replace("trail", "ribbon") });
  const strength = (turn) => (turn / (ends.length - 1)) ** 0.7;
  ends.slice(1).forEach((end, turn) => {
    const band = spine.slice(ends[turn] * SAMPLES, end * SAMPLES + 1);
    const [from, to, id] = [band[0], band.at(-1), `fade-${number}-${turn}`];
    const fade = shape("linearGradient", { id, gradientUnits: "userSpaceOnUse", x1: from.x, y1: from.y, x2: to.x, y2: to.y });
    fade.append(...[0, 1].map((offset) => shape("stop", { offset, "stop-opacity": 0.9 * strength(turn + offset) })));
    const edges = [...band.map((at) => beside(at, at.width / 2)), ...band.map((at) => beside(at, -at.width / 2)).reverse()];
    group.append(fade, shape("path", { d: `M${edges.join(" ")}z`, fill: `url(#${id})` }));
    const tick = `M${beside(from, from.width / 2 + 3)} ${beside(from, -from.width / 2 - 3)}`;
    if (!turn) return;
    group.append(shape("path", { class: "tick", d: tick, "stroke-opacity": 0.25 + 0.75 * strength(turn) }));
    const age = ends.length - 1 - turn;
    if (trail.classList.contains("dated") && age <= DATED && isClear(from)) group.append(dateAt(from, age));
  });
  return group;
}

const isClear = (point) => allPieces().map(poseOf).every((piece) => apart(piece, point) > CLEARANCE);

// Returns the words for a tick, on whichever side of the trail is lower on the page.
function dateAt({ x, y, way }, age) {
  const side = Math.cos(way) < 0 ? -1 : 1;
  const label = shape("text", { x: x - side * 34 * Math.sin(way), y: y + side * 14 * Math.cos(way) + 3 });
  return Object.assign(label, { textContent: age === 1 ? "1 turn ago" : `${age} turns ago` });
}

// Returns points along a trail, each with its width and direction. The server writes the path as "M x y s …", with a curve for each leg.
function spineOf(trail) {
  let [x, y, ...numbers] = trail.getAttribute("d").match(/-?\d+/g).map(Number);
  const widths = [...trail.dataset.widths].map(Number);
  const spine = [{ x, y, width: widths[0] }];
  let handle = [0, 0];
  for (let leg = 0; numbers.length; leg++) {
    const [pullX, pullY, dx, dy] = numbers.splice(0, 4);
    for (let sample = 1; sample <= SAMPLES; sample++) {
      const share = sample / SAMPLES;
      const [along, down] = bezier([[0, 0], handle, [pullX, pullY], [dx, dy]], share);
      spine.push({ x: x + along, y: y + down, width: between(widths[leg], widths[leg + 1], share) });
    }
    [x, y, handle] = [x + dx, y + dy, [dx - pullX, dy - pullY]];
  }
  return spine.map((at, i) => {
    const [before, after] = [spine[i - 1] ?? at, spine[i + 1] ?? at];
    return { ...at, way: Math.atan2(after.y - before.y, after.x - before.x) };
  });
}

const beside = ({ x, y, way }, distance) => `${(x - distance * Math.sin(way)).toFixed(1)} ${(y + distance * Math.cos(way)).toFixed(1)}`;
