// The words that the page itself writes on the map: the odds of the planned move, and the name of each shaded area.

import { apart, grown, isClear, moveTo, sizeOf, within } from "./boxes.js";
import { oddsLines } from "./picks.js";
import { allPieces, poseOf } from "./pieces.js";

const SAMPLES_ACROSS = 30;
const LEAST_STRIDE = 13; // This is in map units.
const BEYOND = 90; // The land beyond the board is named within this many units of it.

export class Captions {
  #layer = document.getElementById("captions");
  #areas = new Map();
  #odds = [];
  #primer = null;
  #hasTapped = false;

  constructor(camera, tags) {
    Object.assign(this, { camera, tags });
    camera.map.addEventListener("click", ({ target }) => (this.#hasTapped ||= Boolean(target.closest(".destination"))), { capture: true });
  }

  measure(odds) {
    const { map } = this.camera;
    const shapes = [...map.parentElement.querySelectorAll("svg [data-label]:not(.overlay:not(.on))")];
    this.#areas = new Map(shapes.map((shape) => [shape, this.#areas.get(shape) ?? areaOf(shape, this.camera.board)]));
    const plan = map.querySelector("[data-slot] [data-keep-clear]") ?? map.querySelector(".destination.picked");
    const planned = odds && plan ? [{ element: paragraph("call-out", ...oddsLines(odds)), point: poseOf(plan) }] : [];
    this.#odds = [...planned, ...hiddenOdds(map)];
    const needsPrimer = this.camera.isSmall && !this.#hasTapped && map.querySelector(".destination") && document.querySelector("#decision .on-map");
    this.#primer = needsPrimer ? { element: primer(map.querySelector(".destination .risk")) } : null;
    const captions = [...this.#areas.values(), ...this.#odds, this.#primer].filter(Boolean);
    this.#layer.replaceChildren(...captions.map(({ element }) => element));
    for (const caption of captions) caption.size = sizeOf(caption.element);
  }

  placeOdds(taken, spared) {
    for (const { element, point, size } of this.#odds) {
      const anchor = this.camera.toScreen(point);
      const box = this.camera.contains(anchor) && this.tags.spotFor(`odds ${point.x} ${point.y}`, size, anchor, taken, spared);
      element.classList.toggle("placed", Boolean(box));
      if (!box) continue;
      this.tags.lead(element, box, anchor);
      taken.push(grown(box, 2));
    }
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

  placePrimer(taken) {
    if (!this.#primer) return;
    const { camera } = this;
    const shares = [0.5, 0.75, 0.25, 1, 0];
    const boxes = [0, 1, 0.5].flatMap((across) => shares.map((down) => ({ x: across * camera.width, y: down * camera.height, ...this.#primer.size })));
    const box = boxes.map((each) => within(camera, each, 6)).find((each) => isClear(each, taken));
    this.#primer.element.classList.toggle("placed", Boolean(box));
    if (box) moveTo(this.#primer.element, box);
  }
}

// An aircraft above or below a hex hides the hex's odds, so any that are not nil are repeated beside it, unless the game shows them its own way.
function hiddenOdds(map) {
  const aircraft = allPieces().map(poseOf);
  const spots = [...map.querySelectorAll("[data-slot=under] .destination:not(.picked):has(.shot:not(.none), .risk:not(.none))")];
  return spots
    .filter((spot) => getComputedStyle(spot.querySelector(".shot")).display !== "none")
    .filter((spot) => aircraft.some((each) => apart(each, poseOf(spot)) < 20))
    .map((spot) => {
      const odds = [".shot", ".risk"].map((kind) => spot.querySelector(kind).lastChild.textContent);
      return { element: paragraph("call-out other", ...oddsLines(odds)), point: poseOf(spot) };
    });
}

// Says how to choose on a phone, whose panel has no room for that.
function primer(hasOdds) {
  const line = (className, word, meaning = "") => paragraph(className, Object.assign(document.createElement("b"), { textContent: word }), meaning);
  const odds = hasOdds ? [line("shot", "Shot", ": you hit him."), line("risk", "Risk", ": he hits you.")] : [];
  return paragraph("primer", line("", "Tap where to fly."), ...odds);
}

function paragraph(className, ...children) {
  const element = Object.assign(document.createElement("p"), { className });
  element.append(...children);
  return element;
}

// Returns a shape's caption, and the points of the map at which it may be written. Those well inside the shape come first.
function areaOf(shape, board) {
  const aroundTheBoard = { x: board.left - BEYOND, y: board.top - BEYOND, width: board.width + 2 * BEYOND, height: board.height + 2 * BEYOND };
  const { x, y, width, height } = shape.getBBox().width > aroundTheBoard.width ? aroundTheBoard : shape.getBBox();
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
