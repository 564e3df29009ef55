// Projects places in the sky onto the screen. The camera is always level, and looks down by shifting its lens, so that stalks stay vertical.

export const NEAREST = 0.5; // Nothing closer to the eye than this is drawn.

export class Lens {
  // The camera looks along `yaw` from `range` away, and is `tilt` times that range above its `target`.
  // The target appears in the middle of the `frame`, which is the box of the screen that the fight should fill.
  constructor({ target, yaw, tilt, range }, { width, height, frame }) {
    Object.assign(this, { target, yaw, tilt, range, width, height, frame });
    this.focal = focalOf(frame);
    [this.sin, this.cos] = [Math.sin(yaw), Math.cos(yaw)];
    this.eye = [target[0] - range * this.sin, target[1] - range * this.cos, target[2] + range * tilt];
    this.horizon = frame.y - this.focal * tilt;
  }

  // Returns a place's point on the screen, its `depth` in front of the eye, and the pixels that one unit takes up there.
  project(place) {
    const [east, north] = [place[0] - this.eye[0], place[1] - this.eye[1]];
    const depth = east * this.sin + north * this.cos;
    const scale = this.focal / Math.max(depth, NEAREST / 2);
    return { x: this.frame.x + (east * this.cos - north * this.sin) * scale, y: this.horizon - (place[2] - this.eye[2]) * scale, depth, scale };
  }

  shows({ x, y, depth }, margin = 0) {
    return depth > NEAREST && x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }
}

export const focalOf = ({ width, height }) => 1.02 * Math.sqrt(width * height);

// Returns the target and the least range at which a camera with this yaw and tilt has all these places inside the frame.
export function framing(places, yaw, tilt, frame, nearest) {
  const [sin, cos, focal] = [Math.sin(yaw), Math.cos(yaw), focalOf(frame)];
  const seen = places.map(([east, north, up]) => [east * cos - north * sin, east * sin + north * cos, up + tilt * (east * sin + north * cos)]);
  const [across, ahead, high] = [0, 1, 2].map((axis) => (Math.min(...seen.map((it) => it[axis])) + Math.max(...seen.map((it) => it[axis]))) / 2);
  const ranges = seen.map(([x, depth, y]) => {
    const needed = Math.max((2 * focal * Math.abs(x - across)) / frame.width, (2 * focal * Math.abs(y - high)) / frame.height, nearest);
    return needed - (depth - ahead);
  });
  return { target: [across * cos + ahead * sin, ahead * cos - across * sin, high - tilt * ahead], range: Math.max(...ranges) };
}
