// Paints an aircraft from the same mesh that its picture on the plan was made from.

import { clamp } from "../tween.js";
import { DEEP_SIDES, GOLD, paintGlow, rgba } from "./paints.js";
import { axesOf, distance, dot, minus, plus, scaled, unit, wayOf } from "./vectors.js";

const DOTS_IN_UNIT = 520;
const LARGER_THAN_LIFE = 1.3;
const PAINTS = { pale: [246, 245, 239], metal: [135, 144, 155], dark: [57, 67, 79], glass: [27, 68, 104], bullseyes: [29, 79, 140] };
const MARKINGS = [["roundels", "bullseyes"], ["stripes"]];
const FORMATION = [[0.22, 0, 0, 0.72], [-0.34, 0.46, 0.05, 0.5], [-0.34, -0.46, -0.05, 0.5]]; // Each is ahead, to the right, above, and a size.

// Returns the units that an aircraft's mesh is scaled by. A distant aircraft is enlarged, so that it shrinks slowly and stays recognisable.
export function sizeAt(lens, scale) {
  const least = clamp(lens.focal / 11, 34, 64);
  return LARGER_THAN_LIFE * Math.max(1, (least / (LARGER_THAN_LIFE * scale)) ** 0.68);
}

export class Mesh {
  #colours = new Map();

  constructor({ corners, faces, exhausts }) {
    this.corners = corners.map((corner) => scaled(corner, 1 / DOTS_IN_UNIT));
    this.exhausts = exhausts.map((index) => this.corners[index]);
    const edges = new Map();
    const edgeOf = (a, b) => {
      const name = Math.min(a, b) * 65536 + Math.max(a, b);
      if (!edges.has(name)) edges.set(name, { a, b, uses: 0 });
      return edges.get(name);
    };
    this.faces = faces.map(([paint, kind, ...indices]) => {
      const points = indices.map((index) => this.corners[index]);
      const middle = points.reduce((sum, point) => plus(sum, point, 1 / points.length), [0, 0, 0]);
      const isSolid = kind !== "mark" && kind !== "disc";
      const rim = isSolid ? indices.map((index, at) => edgeOf(index, indices.at(at - 1))) : [];
      return { paint, kind, indices, points, middle, isSolid, rim, normal: normalOf(points) };
    });
    this.edges = [...edges.values()];
    const sheets = this.faces.filter(({ kind }) => kind === "sheet" || kind === "flap");
    // A marking is painted just after the faces that it lies on.
    for (const face of this.faces.filter(({ kind }) => kind === "mark")) {
      face.hosts = sheets.toSorted((a, b) => distance(a.middle, face.middle) - distance(b.middle, face.middle)).slice(0, 4);
    }
    const flat = this.faces.filter(({ isSolid, kind, normal }) => isSolid && (kind === "hull" ? normal[2] > 0.3 : Math.abs(normal[2]) > 0.5));
    this.plan = flat.map(({ points, normal }) => (normal[2] > 0 ? points : points.toReversed()));
  }

  // Paints one aircraft, or the three of a formation. A `ghost` is pale gold all over.
  paint(context, lens, pose, size, sun) {
    const axes = axesOf(pose);
    const members = (pose.formation ? FORMATION : [[0, 0, 0, 1]]).map((member) => ({ at: placed(pose.at, axes, member, size), size: size * member[3] }));
    context.globalAlpha = pose.opacity ?? 1;
    for (const { at, size: own } of members.sort((a, b) => lens.project(b.at).depth - lens.project(a.at).depth)) {
      this.#paintOne(context, lens, pose, at, axes, own, sun);
    }
    context.globalAlpha = 1;
  }

  // Adds the aircraft's outline from above to the path, lying flat at a place.
  traceShadow(context, lens, { heading, formation }, place, size) {
    const axes = [wayOf(heading), wayOf(heading + Math.PI / 2), [0, 0, 0]];
    for (const member of formation ? FORMATION : [[0, 0, 0, 1]]) {
      const toScreen = flattened(lens, placed(place, axes, member, size), axes, size * member[3]);
      for (const points of this.plan) points.forEach((point, index) => context[index ? "lineTo" : "moveTo"](...toScreen(point)));
    }
  }

  #paintOne(context, lens, { side, flame, ghost }, at, axes, size, sun) {
    const toScreen = flattened(lens, at, axes, size);
    const points = this.corners.map(toScreen);
    const [towardsEye, towardsSun] = [unit(minus(lens.eye, at)), unit(plus(wayOf(sun, 1), unit(minus(lens.eye, at)), 0.55))];
    const [eye, light] = [towardsEye, towardsSun].map((way) => axes.map((axis) => dot(axis, way)));
    const isShown = ({ kind, normal, paint }) => (kind === "hull" ? dot(normal, eye) > 0 : kind !== "mark" || (!ghost && MARKINGS[side].includes(paint)));
    const shown = this.faces.filter(isShown);
    for (const edge of this.edges) edge.uses = 0;
    for (const face of shown) {
      face.nearness = face.hosts ? Math.max(...face.hosts.map(({ middle }) => dot(middle, eye))) + 1e-4 : dot(face.middle, eye);
      for (const edge of face.rim) edge.uses++;
    }
    const pixels = size * lens.project(at).scale;
    if (flame && eye[0] > 0) this.#paintFlames(context, toScreen, pixels);
    context.beginPath();
    for (const { a, b, uses } of this.edges) {
      if (uses !== 1) continue;
      context.moveTo(...points[a]);
      context.lineTo(...points[b]);
    }
    Object.assign(context, { strokeStyle: ghost ? "#4a3a08" : "#0b151c", lineWidth: clamp(pixels / 34, 1.7, 2.8) });
    context.stroke();
    for (const face of shown.sort((a, b) => a.nearness - b.nearness)) {
      const [x, y] = toScreen(face.middle);
      context.beginPath();
      // Each face is a little too large, so that the sky does not show through the seams.
      for (const index of face.indices) {
        const point = points[index];
        context.lineTo(point[0] + 0.3 * Math.sign(point[0] - x), point[1] + 0.3 * Math.sign(point[1] - y));
      }
      context.fillStyle = this.#colourOf(face, ghost ? 2 : side, dot(face.normal, light) * Math.sign(dot(face.normal, eye)));
      context.fill();
    }
    if (flame && eye[0] <= 0) this.#paintFlames(context, toScreen, pixels);
  }

  #paintFlames(context, toScreen, pixels) {
    for (const exhaust of this.exhausts) {
      for (const behind of [0.2, 0.13, 0.07, 0.02]) {
        const [x, y] = toScreen(plus(exhaust, [-behind, 0, 0]));
        paintGlow(context, { x, y }, pixels * (0.085 - 0.2 * behind), [255, 246, 216], [255, 154, 60], 0.9 - 2 * behind);
      }
    }
  }

  // The schemes are Blue's, Red's and a ghost's.
  #colourOf({ paint, kind }, scheme, light) {
    if (kind === "disc") return "#f6f5ef38";
    const shade = Math.round(10 * clamp(light, -0.3, 1)) - (kind === "flap" ? 2 : 0);
    const name = `${paint} ${scheme} ${shade}`;
    if (!this.#colours.has(name)) {
      const colour = scheme === 2 ? GOLD.map((each) => (each + 2 * 255) / 3) : paint === "side" ? DEEP_SIDES[scheme] : (PAINTS[paint] ?? PAINTS.pale);
      const lit = 0.66 + 0.044 * shade;
      this.#colours.set(name, rgba(colour.map((each, channel) => Math.min(255, each * lit + [16, 36, 74][channel] * Math.max(0, 1 - lit)))));
    }
    return this.#colours.get(name);
  }
}

const placed = (origin, [nose, wing, fin], [ahead, right, above], size) => plus(plus(plus(origin, nose, ahead * size), wing, right * size), fin, above * size);

// Returns a function from a corner of a mesh to the screen. An aircraft is small beside its distance, so it is drawn without perspective of its own.
function flattened(lens, at, axes, size) {
  const origin = lens.project(at);
  const [a, b, c] = axes.map((axis) => lens.project(plus(at, axis, 0.01))).map(({ x, y }) => [100 * size * (x - origin.x), 100 * size * (y - origin.y)]);
  return (corner) => [origin.x + a[0] * corner[0] + b[0] * corner[1] + c[0] * corner[2], origin.y + a[1] * corner[0] + b[1] * corner[1] + c[1] * corner[2]];
}

function normalOf(points) {
  const sum = (i, j) => points.reduce((total, point, at) => total + (points.at(at - 1)[i] - point[i]) * (points.at(at - 1)[j] + point[j]), 0);
  return unit([sum(1, 2), sum(2, 0), sum(0, 1)]);
}
