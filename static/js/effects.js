// Gunfire, missiles and explosions. Each adds its shapes to a layer, and returns a function that draws it at a share of its time.

import { ahead, bearing, bezier } from "./courses.js";
import { set, shape } from "./pieces.js";
import { between, clamp } from "./tween.js";

export const ART = new URL("../art/effects.svg", import.meta.url).pathname;
const ROUNDS = 12;
const PUFFS = 26;
const FRAGMENTS = 9;
const POINT_BLANK = 20; // A shot from nearer than this is drawn from astern.

const picture = (layer, name, look = "") => layer.appendChild(shape("use", { href: `${ART}#${name}`, class: look }));
const at = ([x, y], angle = 0, scale = 1) => `translate(${x} ${y})rotate(${angle})scale(${scale})`;
// Returns a number from -1 to 1 that looks random, and is the same in every replay.
const scatter = (number) => Math.sin(number * number * 12.9898);

// Returns the place that a shot comes from, with the direction and the distance of its target.
function lineOfFire(origin, target) {
  const [x, y] = Math.hypot(target.x - origin[0], target.y - origin[1]) < POINT_BLANK ? ahead(target, -50) : origin;
  return { x, y, angle: bearing([x, y], [target.x, target.y]), range: Math.hypot(target.x - x, target.y - y) };
}

export function gunfire(layer, origin, target) {
  const line = lineOfFire(origin, target);
  const flash = picture(layer, "hit");
  const rounds = layer.appendChild(shape("path", { class: "tracer" }));
  return (share) => {
    let path = "";
    for (let round = 0; round < ROUNDS; round++) {
      const flown = (share - (0.6 * round) / ROUNDS) / 0.4;
      const aim = { ...line, angle: line.angle + (500 * scatter(round)) / line.range };
      const distance = between(18, line.range + 16, flown);
      if (flown > 0 && flown < 1) path += `M${ahead(aim, distance)} ${ahead(aim, distance + 10)}`;
    }
    set(rounds, { d: path });
    set(flash, { transform: at(ahead(line, 24), share * 900, share < 0.6 ? 0.4 + 0.12 * Math.sin(share * 70) : 0) });
  };
}

// A missile that misses curves past its target.
export function missile(layer, origin, target, hits) {
  const line = lineOfFire(origin, target);
  const [x, y] = hits ? [target.x, target.y] : ahead({ ...target, angle: line.angle + 55 }, 56);
  const points = [[line.x, line.y], ahead({ ...line, angle: line.angle + (hits ? 14 : -4) }, 0.6 * line.range), [x, y]];
  const puffs = Array.from({ length: PUFFS }, () => picture(layer, "puff", "puff"));
  const body = picture(layer, "rocket");
  return (share) => {
    const flown = share ** 1.6;
    const angle = bearing(bezier(points.slice(0, 2), flown), bezier(points.slice(1), flown));
    set(body, { transform: at(bezier(points, flown), angle), opacity: hits ? 1 : clamp(8 * (1 - share), 0, 1) });
    puffs.forEach((puff, number) => {
      const age = flown - (number + 1) / PUFFS;
      const size = age > 0 ? 0.25 + 0.75 * age + 0.08 * scatter(number) : 0;
      set(puff, { transform: at(bezier(points, number / PUFFS), number * 70, size), "fill-opacity": 0.6 - 0.45 * age });
    });
  };
}

export function explosion(layer, { x, y }) {
  const soot = Array.from({ length: 6 }, () => picture(layer, "puff", "soot"));
  const blast = layer.appendChild(shape("circle", { class: "blast", cx: x, cy: y }));
  const fireball = picture(layer, "hit");
  const fragments = layer.appendChild(shape("path", { class: "tracer" }));
  return (share) => {
    const spread = 1 - (1 - share) ** 3;
    const fading = 1 - share ** 2;
    soot.forEach((puff, number) => {
      const centre = ahead({ x, y, angle: 60 * number }, spread * (19 + 6 * scatter(number)));
      set(puff, { transform: at(centre, number * 70, 0.5 + 1.2 * spread), "fill-opacity": 0.7 * fading });
    });
    set(blast, { r: 62 * spread, "stroke-width": 4 * (1 - spread), "stroke-opacity": fading });
    set(fireball, { transform: at([x, y], 25 * share, 2.6 * Math.sin(Math.PI * share ** 0.45)) });
    const streaks = Array.from({ length: FRAGMENTS }, (_, number) => {
      const way = { x, y, angle: (360 * number) / FRAGMENTS + 15 * scatter(number) };
      const distance = spread * (48 + 14 * scatter(number + 3));
      return `M${ahead(way, distance)} ${ahead(way, distance + 9 * fading)}`;
    });
    set(fragments, { d: streaks.join(""), "stroke-opacity": fading });
  };
}
