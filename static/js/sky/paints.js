// The colours of the 3D view, which are those of the plan, and the few strokes that all its parts share.

import { NEAREST } from "./lens.js";

export const SIDES = [[92, 184, 255], [255, 138, 99]];
export const DEEP_SIDES = [[38, 132, 236], [240, 92, 48]];
export const [GOLD, INK, PAPER] = [[255, 214, 102], [243, 239, 228], [14, 24, 31]];
export const FONT = '-apple-system, "Segoe UI", Roboto, "Helvetica Neue", "Liberation Sans", Arial, sans-serif';

export const rgba = ([red, green, blue], opacity = 1) => `rgba(${red | 0},${green | 0},${blue | 0},${opacity.toFixed(2)})`;

// Adds a line through these points to the path. It breaks wherever it would pass behind the eye.
export function trace(context, points, { closed = false } = {}) {
  let isDown = false;
  for (const { x, y, depth } of points) {
    if (depth > NEAREST) context[isDown ? "lineTo" : "moveTo"](x, y);
    isDown = depth > NEAREST;
  }
  if (closed) context.closePath();
}

// Fills and strokes one shape. Either colour may be left out.
export function paintShape(context, points, { fill, stroke, width = 1, dash = [], closed = Boolean(fill) }) {
  context.beginPath();
  trace(context, points, { closed });
  if (fill) {
    context.fillStyle = fill;
    context.fill();
  }
  if (!stroke) return;
  Object.assign(context, { strokeStyle: stroke, lineWidth: width });
  context.setLineDash(dash);
  context.stroke();
  context.setLineDash([]);
}

// Paints a soft ball of light or smoke, whose colour runs from its `core` to its `rim`.
export function paintGlow(context, { x, y }, radius, core, rim, opacity) {
  if (opacity <= 0 || radius <= 0) return;
  const glow = context.createRadialGradient(x, y, 0, x, y, radius);
  [[0, rgba(core, opacity)], [0.4, rgba(rim, 0.75 * opacity)], [1, rgba(rim, 0)]].forEach((stop) => glow.addColorStop(...stop));
  context.fillStyle = glow;
  context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

export function paintRing(context, point, radius, style) {
  const turns = Array.from({ length: 32 }, (_, index) => (Math.PI * index) / 16);
  const rim = turns.map((turn) => ({ ...point, x: point.x + radius * Math.cos(turn), y: point.y + radius * Math.sin(turn) }));
  paintShape(context, rim, { ...style, closed: true });
}
