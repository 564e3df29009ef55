// A decision's destinations, targets and ghost, in the sky. They are read from the previews that the panel has put on the plan,
// and a pick is handed back to the plan's own element, so both views always offer the same thing.

import { poseOf } from "../pieces.js";
import { between } from "../tween.js";
import { GRIDS } from "./board.js";
import { FONT, GOLD, INK, paintRing, paintShape, rgba, SIDES } from "./paints.js";
import { loopsOf } from "./plan.js";
import { distance, RADIANS } from "./vectors.js";

const PICKED = { fill: "#94761fe6", stroke: rgba(GOLD), width: 2.6 };
const DANGER = { fill: "#6b2623d9", stroke: rgba(SIDES[1]), width: 2, dash: [4, 3] };
const RISKY = { fill: "#33242ad0", stroke: rgba(SIDES[1], 0.8) };
const PLAIN = { fill: "#1b222bc4", stroke: rgba(INK, 0.7) };
const FAINT = { fill: "#f3efe41f", stroke: rgba(INK, 0.4) };

// Returns what the plan now offers to the player of the `mover`, or null if it offers nothing.
export function readChoices(map, mover, scene, plan) {
  const own = scene.aircraft.find(({ id }) => id === mover);
  const level = document.querySelector("[data-slot=profile] [data-level]")?.dataset.level;
  const height = level ? (Number(level) * plan.step) / plan.unit : (own?.place[2] ?? 0);
  const placeOf = (point, element, up = height) => {
    const shift = element.parentElement.hasAttribute("transform") ? poseOf(element.parentElement) : { x: 0, y: 0 };
    return plan.placeOf({ x: point.x + shift.x, y: point.y + shift.y }, up);
  };
  const find = (selector) => [...map.querySelectorAll(`[data-slot] ${selector}`)];
  const isCell = (element) => element.matches('[href="#hex"], .destination');
  const size = plan.isSideView ? 0.5 : 0.9; // A side view offers several heights at once, which would hide each other at full size.
  const cells = find("[data-pick]").filter(isCell).map((element) => {
    const place = placeOf(poseOf(element), element);
    const corners = GRIDS[plan.stage.grid].corners.map(([east, north]) => [place[0] + size * east, place[1] + size * north, place[2]]);
    const words = [...element.querySelectorAll("text")].map((text) => ({ text: text.textContent, colour: text.matches(".shot:not(.none)") ? GOLD : INK }));
    return { element, place, corners, words, look: lookOf(element), isFaint: !element.matches(".destination") };
  });
  const rings = find("[data-pick]").filter((element) => !isCell(element)).map((element) => {
    const away = ({ place }) => distance(place, placeOf(poseOf(element), element, place[2]));
    return { element, place: scene.aircraft.reduce((a, b) => (away(b) < away(a) ? b : a)).at, isChosen: element.matches(".chosen") };
  });
  const [ghost] = find(".ghost").filter(() => own).map((element) => {
    const [angle, isMirrored] = [Number(element.getAttribute("transform").match(/-?[\d.]+/)[0]), element.getAttribute("transform").includes("scale")];
    const attitude = plan.isSideView ? [isMirrored ? 270 : 90, (isMirrored ? angle : -angle) / 1.5] : [angle + 90, 0];
    const [heading, pitch] = attitude.map((degrees) => degrees * RADIANS);
    return { ...own, at: placeOf({ x: 0, y: 0 }, element), heading, pitch, bank: 0, flame: false, ghost: true, opacity: 0.92 };
  });
  const routes = find("path.route").filter(() => ghost).map((path) => {
    const along = (share) => placeOf(path.getPointAtLength(share * path.getTotalLength()), path, between(own.place[2], height, share));
    return plan.isSideView ? [own.at, ghost.at] : Array.from({ length: 25 }, (_, index) => along(index / 24));
  });
  const outlinesOf = (path) => loopsOf(path.getAttribute("d")).map((loop) => loop.map((point) => placeOf(point, path)));
  const zones = plan.isSideView ? [] : find(".fire-zone").flatMap(outlinesOf);
  return cells.length || rings.length || ghost ? { mover, cells, rings, ghost, routes, zones } : null;
}

function lookOf(element) {
  if (!element.matches(".destination")) return FAINT;
  return element.matches(".picked") ? PICKED : element.matches(".danger") ? DANGER : element.querySelector(".risk:not(.none)") ? RISKY : PLAIN;
}

// Paints all but the ghost and the words, and returns the boxes that labels should keep off.
export function paintChoices(context, lens, { cells, rings, routes, zones }) {
  const project = (places) => places.map((place) => lens.project(place));
  for (const zone of zones) paintShape(context, project(zone), { fill: rgba(GOLD, 0.14), stroke: rgba(GOLD, 0.7) });
  for (const cell of inOrder(lens, cells)) paintShape(context, project(cell.corners), cell.look);
  for (const route of routes) paintShape(context, project(route), { stroke: rgba(GOLD), width: 2.4, dash: [6, 5] });
  for (const { place, isChosen } of rings) {
    const point = lens.project(place);
    paintRing(context, point, ringRadius(point), { stroke: rgba(GOLD), width: isChosen ? 3 : 1.4 });
  }
  return cells.filter(({ look }) => look !== FAINT).map(({ corners }) => boxAround(project(corners)));
}

// A small destination has room only for its figures, with the shot above the risk. The ghost covers the one that is picked.
export function paintOdds(context, lens, { cells, ghost }) {
  for (const { corners, words, look } of cells) {
    const { x, y, width, height } = boxAround(corners.map((corner) => lens.project(corner)));
    if ((look === PICKED && ghost) || height < 14) continue;
    const lines = words.map(({ text, colour }) => ({ text: width < 66 && words.length > 1 ? text.replace(/^\w+ /, "") : text, colour }));
    const gap = Math.min(13, height / 2.3);
    lines.forEach(({ text, colour }, line) => {
      Object.assign(context, { font: `700 ${Math.min(11.5, gap + 1)}px ${FONT}`, fillStyle: rgba(colour), textAlign: "center" });
      context.fillText(text, x, y + 4 + gap * (line - (lines.length - 1) / 2), 0.86 * width);
    });
  }
}

// Returns the plan's element for whatever is offered at a point of the screen. The nearest middle wins, and a faint cell loses a tie.
export function choiceAt(lens, { cells, rings }, { x, y }) {
  const boxes = [
    ...cells.map(({ element, corners, isFaint }) => ({ element, isFaint, ...boxAround(corners.map((corner) => lens.project(corner))) })),
    ...rings.map(({ element, place }) => ({ element, point: lens.project(place) })).map(({ element, point }) => ({
      element, ...point, width: 2 * ringRadius(point), height: 2 * ringRadius(point),
    })),
  ];
  const away = (box) => Math.hypot((x - box.x) / box.width, (y - box.y) / Math.max(24, box.height));
  return boxes.filter((box) => away(box) < 0.56).sort((a, b) => away(a) - away(b) || a.isFaint - b.isFaint)[0]?.element;
}

const ringRadius = ({ scale }) => Math.max(26, 0.7 * scale);

function inOrder(lens, cells) {
  return cells.toSorted((a, b) => (a.look === PICKED) - (b.look === PICKED) || distance(b.place, lens.eye) - distance(a.place, lens.eye));
}

function boxAround(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}
