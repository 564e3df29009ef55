// Paints one scene, from the backdrop to the labels. What is in the air is painted from far to near.

import { clamp } from "../tween.js";
import { Mesh, sizeAt } from "./aircraft.js";
import { Backdrop } from "./backdrop.js";
import { Board } from "./board.js";
import { paintChoices, paintOdds } from "./choices.js";
import { cloudsOf } from "./clouds.js";
import { metresInUnit } from "./film.js";
import { effectsOf } from "./gunnery.js";
import { Labels } from "./labels.js";
import { GOLD, INK, paintRing, rgba } from "./paints.js";
import { loadPicture } from "./pixels.js";
import { ribbonOf } from "./ribbons.js";
import { Terrain } from "./terrain.js";

export class Painter {
  #meshes = new Map();

  static async of(setting) {
    const { ground, relief, heap, puff } = setting.art;
    return new Painter(setting, ...(await Promise.all([ground, relief, heap, puff].map(loadPicture))));
  }

  constructor(setting, ground, relief, heap, puff) {
    const terrain = new Terrain(ground, relief, setting.stage.surface);
    Object.assign(this, { stage: setting.stage, puff });
    this.backdrop = new Backdrop(terrain, heap, setting.stage);
    this.board = new Board(setting, metresInUnit(setting.stage));
    this.labels = new Labels(setting.stage);
  }

  // Fetches the mesh of every aircraft in a film, which must be done before any of its scenes is painted.
  async cast(film) {
    const missing = new Set([...film.tracks.values()].map(({ piece }) => piece.mesh).filter((address) => !this.#meshes.has(address)));
    await Promise.all([...missing].map(async (address) => this.#meshes.set(address, new Mesh(await (await fetch(address)).json()))));
  }

  // Labels keep off the `taken` boxes. Returns the aircraft that are flying, each with its `point` on the screen.
  paint(context, { lens, floor, scene, plan, choices, sketch, taken, sharpness }) {
    const { board, backdrop } = this;
    const sized = (each) => {
      const point = lens.project(each.at);
      const size = sizeAt(lens, point.scale) * (each.ghost ? 0.8 : choices ? 0.85 : 1);
      // An aircraft fades as it passes the eye, where it would fill the view.
      const opacity = (each.opacity ?? 1) * clamp((point.depth - 1.2) / (0.2 * Math.min(5, lens.range)), 0, 1);
      return { ...each, point, size, opacity, radius: 0.56 * size * point.scale, solid: this.#meshes.get(each.mesh) };
    };
    const [flying, departed] = [scene.aircraft.map(sized), scene.departed.map(sized)];
    const ghosts = [...(choices?.ghost ? [choices.ghost] : []), ...(sketch?.ghosts ?? [])].map(sized);
    context.lineJoin = "round";
    backdrop.paint(context, lens, floor, sharpness);
    board.paintGrid(context, lens, floor);
    board.paintEdge(context, lens, floor, plan);
    for (const each of flying) board.paintShadow(context, lens, floor, each, each.solid, each.size);
    for (const each of flying) board.paintStalk(context, lens, floor, each.at);
    for (const each of ghosts) board.paintStalk(context, lens, floor, each.at, GOLD);
    const crowd = scene.film.tracks.size;
    const solids = [...flying, ...departed, ...ghosts].filter(({ point, radius, opacity }) => lens.shows(point, 2 * radius) && opacity);
    const paintAll = (things) => things.sort((a, b) => b.depth - a.depth).forEach(({ paint }) => paint(context));
    const behind = [
      ...cloudsOf(lens, floor, this.stage, scene.film, this.puff),
      ...flying.flatMap((each) => ribbonOf(lens, each, crowd, each.size)),
      ...departed.filter(({ seconds }) => seconds < 4).flatMap((each) => ribbonOf(lens, each, crowd, each.size, 1 - each.seconds / 4)),
    ];
    const inFront = [
      ...solids.map((each) => ({ depth: each.point.depth, paint: () => each.solid.paint(context, lens, each, each.size, backdrop.sun) })),
      ...effectsOf(lens, scene),
    ];
    // No cloud or ribbon may hide a destination, so a decision is painted over them.
    paintAll(choices ? behind : [...behind, ...inFront]);
    const offered = choices ? paintChoices(context, lens, choices) : [];
    const mover = flying.find(({ id }) => id === choices?.mover);
    if (mover) paintRing(context, mover.point, 1.1 * mover.radius, { stroke: rgba(INK, 0.9), width: 1.6 });
    if (choices) paintAll(inFront);
    if (choices) paintOdds(context, lens, choices);
    this.labels.paint(context, lens, scene, flying, [...taken, ...offered, ...(sketch?.paint(context, lens) ?? [])], mover);
    return flying;
  }
}
