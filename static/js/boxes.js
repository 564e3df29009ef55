// Boxes on the screen, each given by its centre, its width and its height, in pixels from the map's corner.

export function overlap(a, b) {
  const across = (a.width + b.width) / 2 - Math.abs(a.x - b.x);
  const down = (a.height + b.height) / 2 - Math.abs(a.y - b.y);
  return across > 0 && down > 0 ? Math.min(across, a.width, b.width) * Math.min(down, a.height, b.height) : 0;
}

export const isClear = (box, others) => !others.some((other) => overlap(box, other));
export const covered = (box, others) => others.reduce((sum, other) => sum + overlap(box, other), 0);
export const grown = (box, by) => ({ ...box, width: box.width + 2 * by, height: box.height + 2 * by });
export const sizeOf = (element) => ({ width: element.offsetWidth ?? element.clientWidth, height: element.offsetHeight ?? element.clientHeight });
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

// Moves a box as little as it takes to lie within a view, `inset` pixels from its edges.
export function within(view, { x, y, width, height }, inset) {
  const kept = (at, size, most) => Math.max(size / 2 + inset, Math.min(most - size / 2 - inset, at));
  return { x: kept(x, width, view.width), y: kept(y, height, view.height), width, height };
}

export function moveTo(element, { x, y, width, height }) {
  element.style.translate = `${Math.round(x - width / 2)}px ${Math.round(y - height / 2)}px`;
}
