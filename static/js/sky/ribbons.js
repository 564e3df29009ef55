// The ribbon behind each aircraft. It is as wide as the wings' middle, twists with the bank, and has a tick where each turn ended.

import { clamp } from "../tween.js";
import { NEAREST } from "./lens.js";
import { DEEP_SIDES, INK, paintShape, rgba, SIDES, trace } from "./paints.js";
import { axesOf, minus, plus } from "./vectors.js";

const STRIDE = 0.3;
const STRIDES_IN_PIECE = 8;
const LONGEST = 15;
const LENGTH_IN_ALL = 80; // Many aircraft share this length, so that a crowded sky stays legible.
const HALF_WIDTH = 0.125;
const TAIL = 0.4; // A ribbon starts this far behind the middle of its aircraft.

// Returns the pieces of an aircraft's ribbon, each with its `depth` and a function to `paint` it.
export function ribbonOf(lens, aircraft, crowd, size, opacity = 1) {
  const { track, time, side } = aircraft;
  const [length, head] = [Math.min(LONGEST, LENGTH_IN_ALL / crowd), time - TAIL / track.speed];
  const [newest, oldest] = [head, Math.max(track.keys[0].time, time - length / track.speed)].map((each) => Math.floor((each * track.speed) / STRIDE));
  const samples = [track.poseAt(head)];
  for (let number = newest; number > oldest; number--) samples.push(track.sample(number, STRIDE));
  const aside = minus(aircraft.at, aircraft.place);
  const rungOf = (sample) => {
    const behind = (head - sample.time) * track.speed;
    const [middle, wing] = [plus(sample.place, aside, Math.max(0, 1 - behind / 2)), axesOf(sample)[1]];
    const half = HALF_WIDTH * Math.sqrt(size) * clamp(0.3 + behind / 1.6, 0, 1);
    const [left, right] = [-half, half].map((out) => lens.project(plus(middle, wing, out)));
    // A ribbon fades with age, and also as it nears the eye, where it would fill the view.
    return { left, right, strength: opacity * clamp(1.5 * (1 - behind / length), 0, 1) * clamp((left.depth - 1.5) / 2.5, 0, 1) };
  };
  const [rungs, pieces] = [samples.map(rungOf), []];
  // The pieces end at fixed strides, so that their joins stay where they are.
  const spare = newest - STRIDES_IN_PIECE * Math.floor(newest / STRIDES_IN_PIECE);
  for (let start = 0, end = 1 + spare; start < rungs.length - 1; [start, end] = [end, end + STRIDES_IN_PIECE]) {
    const part = rungs.slice(start, end + 1).filter(({ left, right }) => Math.min(left.depth, right.depth) > NEAREST);
    if (part.length < 2 || !part.some(({ left }) => lens.shows(left, 60))) continue;
    const isFirst = (turn) => turn <= samples[start].time && turn > samples[Math.min(end, samples.length - 1)].time;
    const ticks = [Math.floor(samples[start].time)].filter(isFirst).map((turn) => rungOf(track.poseAt(turn)));
    pieces.push({ depth: part[part.length >> 1].left.depth + 0.6, paint: (context) => paintPiece(context, part, ticks, side) });
  }
  return pieces;
}

function paintPiece(context, rungs, ticks, side) {
  const [first, last] = [rungs[0], rungs.at(-1)];
  const [lefts, rights] = [rungs.map(({ left }) => left), rungs.map(({ right }) => right)];
  const fill = context.createLinearGradient(first.left.x, first.left.y, last.left.x + 0.01, last.left.y);
  [first, last].forEach(({ strength }, index) => fill.addColorStop(index, rgba(DEEP_SIDES[side], 0.66 * strength)));
  paintShape(context, [...lefts, ...rights.toReversed()], { fill });
  context.beginPath();
  for (const edge of [lefts, rights]) trace(context, edge);
  Object.assign(context, { strokeStyle: rgba(SIDES[side].map((each) => (each + 255) / 2), 0.45 * (first.strength + last.strength)), lineWidth: 1 });
  context.stroke();
  for (const { left, right, strength } of ticks) paintShape(context, [left, right], { stroke: rgba(INK, 0.8 * strength), width: 1.5 });
}
