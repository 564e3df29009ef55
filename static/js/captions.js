// The words that the page itself writes on the map: the odds of the planned move, and the name of each shaded area.

import { apart, grown, isClear, moveTo, sizeOf, within } from "./boxes.js";
import { oddsLines } from "./picks.js";
import { poseOf } from "./pieces.js";

const SAMPLES_ACROSS = 30;
const LEAST_STRIDE = 13; // This is in map units.

export class Captions {
  #layer = document.getElementById("captions");
  #areas = new Map();
  #odds = null;

  constructor(camera, tags) {
    Object.assign(this, { camera, tags });
  }

  measure(odds) {
    const { map } = this.camera;
    const shapes = [...map.parentElement.querySelectorAll("svg [data-label]:not(.overlay:not(.on))")];
    this.#areas = new Map(shapes.map((shape) => [shape, this.#areas.get(shape) ?? areaOf(shape)]));
    const plan = map.querySelector("[data-slot] [data-keep-clear]") ?? map.querySelector(".destination.picked");
    this.#odds = odds && plan ? { element: paragraph("call-out", ...oddsLines(odds)), point: poseOf(plan) } : null;
    const captions = [...this.#areas.values(), ...(this.#odds ? [this.#odds] : [])];
    this.#layer.replaceChildren(...captions.map(({ element }) => element));
    for (const caption of captions) caption.size = sizeOf(caption.element);
  }

  placeOdds(taken, spared) {
    if (!this.#odds) return;
    const { element, point, size } = this.#odds;
    const anchor = this.camera.toScreen(point);
    const box = this.camera.contains(anchor) && this.tags.spotFor("odds", size, anchor, taken, spared);
    element.classList.toggle("placed", Boolean(box));
    if (!box) return;
    this.tags.lead(element, box, anchor);
    taken.push(grown(box, 2));
  }

  placeNames(taken) {
    const { camera } = this;
    for (const area of this.#areas.values()) {
      const boxAt = (point) => ({ ...camera.toScreen(point), ...area.size });
      const fits = (box) => !apart(within(camera, box, 4), box) && isClear(box, taken);
      area.point = area.point && fits(boxAt(area.point)) ? area.point : area.points.find((point) => fits(boxAt(point)));
      area.element.classList.toggle("placed", Boolean(area.point));
      if (!area.point) continue;
      moveTo(area.element, boxAt(area.point));
      taken.push(boxAt(area.point));
    }
  }
}

function paragraph(className, ...children) {
  const element = Object.assign(document.createElement("p"), { className });
  element.append(...children);
  return element;
}

// Returns a shape's caption, and the points of the map at which it may be written. Those well inside the shape come first.
function areaOf(shape) {
  const { x, y, width, height } = shape.getBBox();
  const stride = Math.max(LEAST_STRIDE, Math.max(width, height) / SAMPLES_ACROSS);
  const holds = (across, down) => shape.isPointInFill?.(Object.assign(shape.ownerSVGElement.createSVGPoint(), { x: across, y: down })) ?? true;
  const shift = shape.closest("[transform^=translate]") ? poseOf(shape.closest("[transform^=translate]")) : { x: 0, y: 0 };
  const points = [];
  for (let across = x + stride / 2; across < x + width; across += stride) {
    for (let down = y + stride / 2; down < y + height; down += stride) {
      if (!holds(across, down)) continue;
      const outside = [[-20, 0], [20, 0], [0, -10], [0, 10]].filter(([dx, dy]) => !holds(across + dx, down + dy)).length;
      points.push({ x: across + shift.x, y: down + shift.y, cost: 1e4 * outside + Math.hypot(across - x - width / 2, down - y - height / 2) });
    }
  }
  return { element: paragraph("area-name", shape.dataset.label), points: points.sort((a, b) => a.cost - b.cost) };
}
