// Tracers, missiles, explosions and smoke. Each is worked out from its event's age alone, so a film can be paused at any instant.

import { between, clamp } from "../tween.js";
import { NEAREST } from "./lens.js";
import { GOLD, INK, paintGlow, paintShape, rgba } from "./paints.js";
import { BURST_SECONDS, FALL_SECONDS } from "./scenes.js";
import { distance, minus, mixed, plus, scatter, unit, wayOf } from "./vectors.js";

const [FLASH, FIRE, SOOT] = [[255, 250, 225], [255, 150, 50], [38, 38, 42]];
const ROUNDS = 12;
const ROUND_SECONDS = 0.24;
const SMOKE_SECONDS = 2.6;
const WIDE = [0.35, 0.35, 0.55]; // A miss goes this far from its target.

// Returns the effects that are in the scene, each with its `depth` and a function to `paint` it.
export function effectsOf(lens, scene) {
  const effects = [];
  const add = (place, paint, bias = 0) => {
    const point = lens.project(place);
    if (point.depth > NEAREST) effects.push({ depth: point.depth + bias, paint: (context) => paint(context, point) });
  };
  for (const event of scene.film.events) {
    const age = scene.age(event);
    if (event.kind === "launch" && age >= 0) missile(lens, scene, event, add);
    if (event.weapon === "guns" && age > -BURST_SECONDS && age < ROUND_SECONDS) tracers(lens, scene, event, age, add);
    const struck = event.result === "hit" && age >= 0 && age < 0.6 && scene.poseOf(event.target);
    if (struck) add(struck.at, (context, point) => paintBlast(context, point, age / 0.6, 0.55), -1);
  }
  for (const wreck of scene.departed.filter(({ downed }) => downed)) fall(scene, wreck, add);
  for (const { origin, aim, result } of scene.notes) {
    const style = { stroke: rgba(result === "hit" ? FIRE : GOLD, 0.8), width: 1.5, dash: [2, 5] };
    add(mixed(origin, aim, 0.5), (context) => paintShape(context, [lens.project(origin), lens.project(aim)], style), 1);
  }
  return effects;
}

function tracers(lens, scene, event, age, add) {
  const [firer, target] = [scene.poseOf(event.track), scene.poseOf(event.target)];
  if (!firer || !target) return;
  const muzzle = plus(firer.at, unit(minus(target.at, firer.at)), Math.min(0.55, distance(firer.at, target.at) / 3));
  const isHit = event.result === "hit";
  for (let round = 0; round < ROUNDS; round++) {
    const flown = (age + BURST_SECONDS * (1 - round / ROUNDS)) / ROUND_SECONDS;
    if (flown < 0 || flown > (isHit ? 1 : 1.6)) continue;
    const spread = [0, 1, 2].map((axis) => 0.4 * (scatter(round, axis) - 0.5));
    const aim = plus(plus(target.at, spread), WIDE, isHit ? 0 : event.result === "miss" ? 0.9 : 0.55);
    const ends = [Math.max(0, flown - 0.2), flown].map((share) => lens.project(mixed(muzzle, aim, share)));
    add(mixed(muzzle, aim, flown), (context) => {
      paintShape(context, ends, { stroke: rgba(FIRE, 0.65), width: 4 });
      paintShape(context, ends, { stroke: rgba(FLASH), width: 1.6 });
    }, -0.8);
  }
  if (age < 0) add(muzzle, (context, point) => paintGlow(context, point, between(7, 14, scatter(Math.floor(age * 24))), FLASH, FIRE, 0.9), -0.8);
}

// A missile leaves along its aircraft's nose, and bends towards the place where its target will be.
function missile(lens, scene, launch, add) {
  const { track, target, end, count } = launch;
  const [flown, since] = [scene.flown(launch), end ? scene.age(end) : -Infinity];
  if (since > SMOKE_SECONDS || (!end && flown > 1) || (!scene.isFilm && !end && track.loss && scene.age(track.loss) >= 0)) return;
  const start = track.placeAt(launch.time);
  const filmed = () => target.placeAt(Math.min(end?.time ?? launch.time + 1.5, target.loss?.time ?? Infinity));
  const aim = scene.isFilm ? filmed() : (scene.aircraft.find((each) => each.track === target)?.at ?? target.last.place);
  const { heading, pitch } = track.attitudeAt(launch.time);
  for (let number = 0; number < count; number++) {
    const bend = plus(plus(start, wayOf(heading, pitch), 0.5 * distance(start, aim)), [0, 0, 0.5 - number]);
    const finish = plus(aim, WIDE, end?.result === "hit" ? 0 : (end?.result === "miss" ? 1.5 : 0.8) * (1 - 2 * number));
    const at = (share) => mixed(mixed(start, bend, share), mixed(bend, finish, share), share);
    const head = Math.min(flown * (1 - 0.12 * number), end?.result === "hit" ? 1 : 1.35);
    const strength = clamp(1 - since / SMOKE_SECONDS, 0, 1);
    add(at(head / 2), (context) => paintSmoke(context, lens, at, head, strength));
    if (head >= (end?.result === "hit" ? 1 : 1.35)) continue;
    const body = [at(head), plus(at(head), unit(minus(at(head + 0.01), at(head))), 0.26)].map((place) => lens.project(place));
    add(at(head), (context, point) => {
      paintGlow(context, point, clamp(0.3 * point.scale, 11, 26), FLASH, FIRE, 0.95);
      paintShape(context, body, { stroke: "#0b151c", width: 4.4 });
      paintShape(context, body, { stroke: "#fff", width: 2.4 });
    }, -0.3);
  }
}

// A missile's smoke spreads and thins with age. It is three veils, each narrower than the one before.
function paintSmoke(context, lens, at, head, strength) {
  const points = Array.from({ length: 17 }, (_, index) => lens.project(at((head * index) / 16))).filter(({ depth }) => depth > NEAREST);
  if (points.length < 2) return;
  const fill = context.createLinearGradient(points[0].x, points[0].y, points.at(-1).x + 0.01, points.at(-1).y);
  [0.1, 0.5].forEach((opacity, end) => fill.addColorStop(end, rgba(INK, strength * opacity)));
  for (const veil of [1, 0.62, 0.3]) {
    const edge = (hand) =>
      points.map((point, index) => {
        const [before, after] = [points[index - 1] ?? point, points[index + 1] ?? point];
        const half = veil * Math.max(1.5, point.scale * (0.035 + 0.12 * head * (1 - index / points.length) + 0.08 * (1 - strength)));
        const out = (hand * half * between(0.85, 1.15, scatter(index, hand))) / (Math.hypot(after.x - before.x, after.y - before.y) || 1);
        return { ...point, x: point.x + out * (after.y - before.y), y: point.y - out * (after.x - before.x) };
      });
    paintShape(context, [...edge(1), ...edge(-1).reverse()], { fill });
  }
}

// A wreck's smoke stays in the sky, so that a row long after still shows where it fell.
function fall({ isFilm }, { seconds, after, pathAt }, add) {
  const strength = isFilm ? clamp(2 - seconds / 6, 0, 1) : 1;
  for (let puff = 0; strength && puff * 0.09 < after; puff++) {
    const spread = Math.min(seconds - puff * 0.09, FALL_SECONDS) / FALL_SECONDS;
    const place = plus(pathAt(puff * 0.09), [scatter(puff, 1) - 0.5, scatter(puff, 2) - 0.5, scatter(puff, 3) - 0.5], 0.22 * spread);
    const colour = mixed(FIRE, mixed(SOOT, [110, 112, 118], spread), clamp(9 * spread, 0, 1));
    const opacity = strength * between(0.8, 0.36, spread) * clamp((FALL_SECONDS - puff * 0.09) / 1.2, 0, 1);
    add(place, (context, point) => paintGlow(context, point, Math.min(70, point.scale * between(0.2, 0.42, spread)), colour, colour, opacity), 0.3);
  }
  if (seconds < 1) add(pathAt(0.6 * seconds), (context, point) => paintBlast(context, point, seconds, 1.25), -1);
}

// `share` runs from 0 to 1 as the blast swells and fades.
function paintBlast(context, point, share, size) {
  const radius = size * clamp(point.scale, 36, 110) * (0.35 + 0.65 * Math.sqrt(share));
  paintGlow(context, point, radius, FLASH, FIRE, clamp(1.5 * (1 - share), 0, 1));
  for (let spark = 0; spark < 10; spark++) {
    const [angle, reach] = [2 * Math.PI * scatter(spark, size), radius * between(0.7, 1.5, scatter(size, spark)) * Math.sqrt(share)];
    const ends = [0.75, 1].map((out) => ({ ...point, x: point.x + out * reach * Math.cos(angle), y: point.y + out * reach * Math.sin(angle) }));
    paintShape(context, ends, { stroke: rgba(GOLD, 1 - share), width: 1.6 });
  }
}
