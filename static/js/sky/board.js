// The board, which lies flat at the land's usual height: its grid and its edge, and under each aircraft a shadow and a stalk.

import { clamp } from "../tween.js";
import { SQUARE } from "./film.js";
import { NEAREST } from "./lens.js";
import { INK, paintShape, rgba, SIDES, trace } from "./paints.js";
import { loopsOf } from "./plan.js";

const GRID_RADIUS = 10;
const EDGE_RADIUS = 22;
const COS_30 = Math.sqrt(3) / 2;

const hexCorner = (angle) => [Math.cos(angle) / (2 * COS_30), Math.sin(angle) / (2 * COS_30)];
const hexCorners = (start) => [0, 1, 2, 3, 4, 5].map((corner) => hexCorner((Math.PI * corner) / 3 + start));

// Each grid gives the middle of the cell in a column and a row, the cell that is about nearest to a place, and a cell's corners.
export const GRIDS = {
  hexes: { middle: (i, j) => [COS_30 * i, j + (i & 1) / 2], near: (east, north) => [east / COS_30, north], corners: hexCorners(0) },
  "turned hexes": { middle: (i, j) => [i + (j & 1) / 2, COS_30 * j], near: (east, north) => [east, north / COS_30], corners: hexCorners(Math.PI / 6) },
  squares: {
    middle: (i, j) => [SQUARE * (i + 0.5), SQUARE * j],
    near: (east, north) => [east / SQUARE, north / SQUARE],
    corners: [[1, 1], [-1, 1], [-1, -1], [1, -1]].map((corner) => corner.map((each) => (each * SQUARE) / 2)),
  },
};

const beneath = ([east, north], floor) => [east, north, floor];

export class Board {
  constructor({ stage, edge }, unit) {
    Object.assign(this, { grid: GRIDS[stage.grid], step: stage.step / unit, edgeOnPlan: edge });
    this.patch = this.grid.corners.map((corner) => corner.map((each) => each * (stage.grid === "squares" ? 0.3 : 0.9)));
  }

  // The grid lies around the point that the camera looks at, and fades with the distance from there.
  paintGrid(context, lens, floor) {
    const { middle, near, corners } = this.grid;
    const strength = clamp((lens.focal / lens.range - 14) / 26, 0, 1);
    const [column, row] = near(...lens.target).map(Math.round);
    const rings = [0.3, 0.22, 0.13, 0.05].map((opacity) => ({ opacity, lines: [] }));
    const halfway = corners.slice(0, corners.length / 2 + 1);
    for (let i = column - GRID_RADIUS - 2; strength && i <= column + GRID_RADIUS + 2; i++) {
      for (let j = row - GRID_RADIUS - 2; j <= row + GRID_RADIUS + 2; j++) {
        const [east, north] = middle(i, j);
        const ring = rings[Math.max(0, Math.floor((7 * Math.hypot(east - lens.target[0], north - lens.target[1])) / GRID_RADIUS) - 3)];
        if (!ring || !lens.shows(lens.project(beneath([east, north], floor)), 90)) continue;
        ring.lines.push(halfway.map(([across, up]) => lens.project(beneath([east + across, north + up], floor))));
      }
    }
    for (const { opacity, lines } of rings) {
      context.beginPath();
      for (const line of lines) trace(context, line);
      Object.assign(context, { strokeStyle: rgba(INK, opacity * strength), lineWidth: 1 });
      context.stroke();
    }
  }

  // A side view's edge is no line on the ground, so it is left out.
  paintEdge(context, lens, floor, plan) {
    if (plan.isSideView) return;
    this.edge ??= loopsOf(this.edgeOnPlan).filter((loop) => loop.length > 5).map((loop) => [...loop, loop[0]].map((point) => plan.placeOf(point, 0)));
    const isNear = ([east, north]) => Math.hypot(east - lens.target[0], north - lens.target[1]) < EDGE_RADIUS;
    for (const loop of this.edge) {
      const points = loop.map((place) => (isNear(place) ? lens.project(beneath(place, floor)) : { depth: 0 }));
      paintShape(context, points, { stroke: rgba(INK, 0.5), width: 1.5 });
    }
  }

  paintShadow(context, lens, floor, aircraft, mesh, size) {
    const foot = beneath(aircraft.at, floor);
    if (!lens.shows(lens.project(foot), 80)) return;
    const patch = this.patch.map(([across, up]) => lens.project([foot[0] + across, foot[1] + up, foot[2]]));
    paintShape(context, patch, { fill: rgba(SIDES[aircraft.side], 0.2), stroke: rgba(SIDES[aircraft.side], 0.75) });
    context.beginPath();
    mesh.traceShadow(context, lens, aircraft, foot, 0.8 * size);
    context.fillStyle = "#0a141c8c";
    context.fill();
  }

  // A stalk has a tick for each of the game's steps of height, counted down from the aircraft.
  paintStalk(context, lens, floor, place, colour = INK) {
    const [top, foot] = [lens.project(place), lens.project(beneath(place, floor))];
    if (top.depth < NEAREST) return;
    const [gap, bottom] = [this.step * top.scale, Math.min(foot.y, lens.height)];
    context.beginPath();
    trace(context, [top, foot]);
    for (let y = top.y + gap; gap > 7 && y < bottom - 3; y += gap) trace(context, [{ ...top, x: top.x - 3.5, y }, { ...top, x: top.x + 3.5, y }]);
    Object.assign(context, { strokeStyle: rgba(colour, 0.6), lineWidth: 1 });
    context.stroke();
  }
}
