// Turns points of the plan back into places in the sky. This undoes `Projection.point` in games/boards/drawing/projection.py.

export class Plan {
  constructor([east, north, up, origin, step], stage, unit) {
    Object.assign(this, { east, north, up, origin, step, stage, unit, isSideView: up > 0 });
  }

  // A view from above does not show height, so that must be given. A side view draws each row as a band for each lane, and so gives both.
  placeOf({ x, y }, height) {
    const [left, middle, top] = this.origin;
    const up = this.isSideView ? top - (Math.floor(y / (this.up * this.stage.step)) + 0.5) * this.stage.step : top;
    const north = middle - (y - (top - up) * this.up) / this.north;
    return [(left + x / this.east) / this.unit, north / this.unit, this.isSideView ? up / this.unit : height];
  }
}

// Returns the corners of each loop in an SVG path of straight lines, such as the outline of some hexes.
export function loopsOf(path) {
  const loops = [];
  let at = { x: 0, y: 0 };
  for (const [, command, figures] of path.matchAll(/([MLHV])([^A-Z]*)/gi)) {
    const [numbers, kind] = [(figures.match(/-?[\d.]+/g) ?? []).map(Number), command.toUpperCase()];
    if (kind === "M") loops.push([]);
    while (numbers.length) {
      const from = command === kind ? { x: 0, y: 0 } : at;
      at = { x: kind === "V" ? at.x : from.x + numbers.shift(), y: kind === "H" ? at.y : from.y + numbers.shift() };
      loops.at(-1).push(at);
    }
  }
  return loops;
}
