// The curves along which pieces fly. A course is a function from a share of the way, 0 to 1, to a pose.

import { between } from "./tween.js";

const DEGREE = Math.PI / 180;

// Returns the degrees from one angle to another, turning the shorter way round.
export const swing = (from, to) => ((((to - from) % 360) + 540) % 360) - 180;

// Returns the point at a share of the way along the Bézier curve that these points control.
export function bezier(points, share) {
  if (points.length === 1) return points[0];
  return bezier(points.slice(1).map((point, i) => point.map((value, axis) => between(points[i][axis], value, share))), share);
}

// Returns the point that lies this far ahead of a pose.
export const ahead = ({ x, y, angle }, distance) => [x + distance * Math.cos(angle * DEGREE), y + distance * Math.sin(angle * DEGREE)];

export const bearing = ([x, y], [toX, toY]) => Math.atan2(toY - y, toX - x) / DEGREE;

// Returns a course that leaves and arrives nose first, and points along the curve all the way.
export function arc(from, to) {
  const [start, end] = [ahead(from, 0), ahead(to, 0)];
  const handle = 0.36 * Math.hypot(to.x - from.x, to.y - from.y);
  if (!handle || Math.abs(swing(from.angle, bearing(start, end))) > 100) return slide(from, [end], to.angle);
  const points = [start, ahead(from, handle), ahead(to, -handle), end];
  return (share) => {
    const [x, y] = bezier(points, share);
    // A Bézier curve's tangent joins the two curves that each leave out one of its ends.
    return { x, y, angle: bearing(bezier(points.slice(0, -1), share), bezier(points.slice(1), share)) };
  };
}

// Returns a course that is drawn towards each of the `via` points, and turns evenly to `angle` whichever way it is going.
export function slide(from, via, angle) {
  return (share) => {
    const [x, y] = bezier([[from.x, from.y], ...via], share);
    return { x, y, angle: from.angle + swing(from.angle, angle) * share };
  };
}

// Returns a course that rounds off the corners between poses, each of which is an x, a y and an angle.
export function weave(from, poses) {
  const points = [[from.x, from.y, from.angle]];
  for (const [x, y, angle] of poses) {
    const [lastX, lastY, lastAngle] = points.at(-1);
    if (points.length > 1 && x === lastX && y === lastY) points.pop();
    points.push([x, y, lastAngle + swing(lastAngle, angle)]);
  }
  const last = points.length - 1;
  const at = (along) => bezier(points.slice(Math.floor(along), Math.floor(along) + 2), along % 1);
  return (share) => {
    const along = share * last;
    // Averaging over a hex on either side straightens a zigzag. The window closes at each end.
    const window = Math.min(1, along, last - along);
    const samples = [-0.75, -0.25, 0.25, 0.75].map((offset) => at(along + offset * window));
    const [x, y, angle] = [0, 1, 2].map((axis) => samples.reduce((sum, sample) => sum + sample[axis], 0) / samples.length);
    return { x, y, angle };
  };
}
