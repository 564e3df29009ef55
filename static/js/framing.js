// Chooses the view that shows the fight best. A view is a point of the map and a scale, in pixels for each map unit.

import { apart, isClear } from "./boxes.js";
import { clamp } from "./tween.js";

const SMALLEST_TO_TAP = 0.48; // A hex is 52 units across.
const SMALLEST_TO_READ = 1; // The odds on a destination can be read at this scale.
const CROWD_ZOOM = 1.3; // The camera may come this much closer to aircraft that share a hex.
const NUDGES = [0, -0.35, 0.35, -0.7, 0.7, -1, 1];

// The pixels that must be left around a point for its aircraft or its hex, and on a large map for its tag.
export const marginOf = (camera, scale) => 33 * scale + (camera.isSmall ? 8 : 30);

// Returns the points to keep in view: as many `needed` ones as can be tapped, and as many `wanted` ones as then fit.
// With none needed, it returns all that are wanted.
export function pointsToShow(camera, needed, wanted, isChoosing) {
  if (!needed.length) return wanted;
  const chosen = [];
  const admit = (points, least) => {
    for (const point of [...points].sort((a, b) => apart(a, needed[0]) - apart(b, needed[0]))) {
      if (scaleFor(camera, [...chosen, point]) >= least) chosen.push(point);
    }
  };
  admit(needed.slice(0, 1), 0);
  admit(needed, SMALLEST_TO_TAP);
  admit(wanted, Math.min(scaleFor(camera, chosen), isChoosing ? SMALLEST_TO_READ : 0.7));
  return chosen;
}

// Returns the closest view of these points, shifted or drawn back a little if that takes them out from under the cards.
export function viewOf(camera, points) {
  const { x, y, width, height } = extentOf(points);
  const fitting = Math.max(scaleFor(camera, points), Math.min(camera.farthest, 0.3));
  let best = null;
  for (const scale of camera.isSmall ? [fitting] : [fitting, 0.92 * fitting, 0.85 * fitting]) {
    const slack = (size, extent) => Math.max(0, (size - 2 * marginOf(camera, scale)) / scale - extent) / 2;
    for (const [across, down] of NUDGES.flatMap((one) => NUDGES.map((other) => [one, other]))) {
      const view = { x: x + across * slack(camera.width, width), y: y + down * slack(camera.height, height), scale };
      const cost = hiddenIn(camera, view, points) * 1000 + apart(view, { x, y }) + 1200 * (1 - scale / fitting);
      if (!best || cost < best.cost) best = { view, cost };
    }
  }
  return best.view;
}

// Counts the points that would lie under a card in its home corner.
export function hiddenIn(camera, view, points) {
  const size = 62 * view.scale;
  return points.filter((point) => !isClear({ ...camera.toScreen(point, view), width: size, height: size }, camera.shunned)).length;
}

function extentOf(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

const isCrowded = (points) => points.some((point) => point.isStacked);

function scaleFor(camera, points) {
  const { width, height } = extentOf(points);
  const [spare, around] = [2 * marginOf(camera, 0), 2 * (marginOf(camera, 1) - marginOf(camera, 0))];
  const closest = (camera.isSmall ? 1.15 : clamp(camera.height / 560, 1.31, 1.8)) * (isCrowded(points) ? CROWD_ZOOM : 1);
  return Math.min(closest, (camera.width - spare) / (width + around), (camera.height - spare) / (height + around));
}
