// Vectors of three numbers: east, north and up. Angles are in radians, and a heading runs clockwise from north.

export const RADIANS = Math.PI / 180;

export const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
export const minus = (a, b) => plus(a, b, -1);
export const scaled = (a, times) => [a[0] * times, a[1] * times, a[2] * times];
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a) => Math.sqrt(dot(a, a));
export const distance = (a, b) => length(minus(a, b));
export const unit = (a) => scaled(a, 1 / (length(a) || 1));
export const mixed = (a, b, share) => plus(a, minus(b, a), share);

export const headingOf = (way) => Math.atan2(way[0], way[1]);
export const wayOf = (heading, pitch = 0) => [Math.sin(heading) * Math.cos(pitch), Math.cos(heading) * Math.cos(pitch), Math.sin(pitch)];

// Returns the shorter turn from one heading to another, which is negative to the left.
export const turnBetween = (from, to) => Math.atan2(Math.sin(to - from), Math.cos(to - from));

// Returns the directions of an aircraft's nose, its right wing and its fin.
export function axesOf({ heading, pitch, bank }) {
  const [level, upright] = [wayOf(heading + Math.PI / 2), wayOf(heading, pitch + Math.PI / 2)];
  const [cos, sin] = [Math.cos(bank), Math.sin(bank)];
  return [wayOf(heading, pitch), plus(scaled(level, cos), upright, -sin), plus(scaled(upright, cos), level, sin)];
}

export function mixedAttitude(from, to, share) {
  const angle = (name) => from[name] + turnBetween(from[name], to[name]) * share;
  return { heading: angle("heading"), pitch: angle("pitch"), bank: angle("bank") };
}

// Returns a number from 0 to 1 that looks random, and is always the same for the same two numbers.
export function scatter(a, b = 0) {
  const wave = 43758.5453 * Math.sin(127.1 * a + 311.7 * b);
  return wave - Math.floor(wave);
}
