// Everything behind the fight: the sky with its high cloud, the sun, the land, and distant heaps of cloud.

import { between, clamp, eased } from "../tween.js";
import { blend, canvasOf, pixel } from "./pixels.js";
import { RADIANS, scatter, turnBetween } from "./vectors.js";

const [AROUND, UPWARD] = [1024, 160]; // The size of the panorama. Its rows are closest together at the horizon.
const USUAL_SUN = 315; // The tiles are painted with the sun in the north-west.
const SUN_HEIGHT = 0.125;
const SKY = [[0, 196, 204, 200], [0.16, 236, 220, 184], [0.3, 176, 196, 208], [0.48, 104, 150, 192], [0.75, 58, 104, 160], [1, 36, 72, 128]];
const MOVING_MS = 6; // While the camera moves, the land is drawn with as much detail as fits in this time.
const HEAP_SPACING = 34;

export class Backdrop {
  #detail = 0.5;
  #drawn = "";

  constructor(terrain, heap, { sun, haze, surface }) {
    Object.assign(this, { terrain, heap, sun: (sun ?? USUAL_SUN) * RADIANS, sight: haze ? 34 : 62, hasHeaps: surface !== "desert" });
    this.panorama = panoramaOf(this.sun);
    [this.canvas, this.context] = canvasOf(1, 1);
  }

  // A `sharpness` is the pixels to draw for each of the lens's. Without one, the backdrop is as sharp as there is time for.
  paint(context, lens, floor, sharpness) {
    const detail = sharpness ?? Math.round(this.#detail * 16) / 16;
    const wanted = [...lens.eye, lens.yaw, lens.horizon, floor, lens.width, lens.height].join();
    if (wanted !== this.#drawn || detail > this.image.detail) {
      const began = performance.now();
      this.#render(lens, floor, detail);
      if (!sharpness) this.#detail = clamp(this.#detail * clamp(MOVING_MS / (performance.now() - began + 0.1), 0.5, 2) ** 0.08, 0.4, 1);
      this.#drawn = wanted;
    }
    const { width, height, detail: drawn } = this.image;
    context.drawImage(this.canvas, 0, 0, width / drawn, height / drawn);
    this.#paintSun(context, lens);
    if (this.hasHeaps) this.#paintHeaps(context, lens, floor);
  }

  #render(lens, floor, detail) {
    const [width, height] = [Math.ceil(lens.width * detail), Math.ceil(lens.height * detail)];
    if (width !== this.image?.width || height !== this.image.height) {
      const data = new ImageData(width, height);
      this.image = { width, height, data, pixels: new Int32Array(data.data.buffer) };
      Object.assign(this.canvas, { width, height });
    }
    const { panorama, image } = this;
    image.detail = detail;
    const columns = Float32Array.from({ length: width }, (_, x) => {
      const turns = (lens.yaw + Math.atan((x / detail - lens.frame.x) / lens.focal)) / (2 * Math.PI);
      return (turns - Math.floor(turns)) * AROUND;
    });
    const skyAt = (x, row) => {
      const column = columns[x] | 0;
      return blend(panorama[row + (column % AROUND)], panorama[row + ((column + 1) % AROUND)], ((columns[x] - column) * 256) | 0);
    };
    const haze = Int32Array.from(columns, (_, x) => skyAt(x, 0));
    const tops = this.terrain.paint(image, lens, floor, detail, haze, this.sight);
    for (let y = 0, last = tops.reduce((most, top) => Math.max(most, top)); y < last; y++) {
      const exact = (UPWARD - 1.01) * Math.sqrt(clamp((lens.horizon - y / detail) / lens.focal, 0, 1));
      const [row, share] = [(exact | 0) * AROUND, ((exact % 1) * 256) | 0];
      for (let x = 0; x < width; x++) if (y < tops[x]) image.pixels[y * width + x] = blend(skyAt(x, row), skyAt(x, row + AROUND), share);
    }
    this.context.putImageData(image.data, 0, 0);
  }

  #paintSun(context, lens) {
    const aside = turnBetween(lens.yaw, this.sun);
    if (Math.abs(aside) > 1.2) return;
    const [x, y, radius] = [lens.frame.x + lens.focal * Math.tan(aside), lens.horizon - lens.focal * SUN_HEIGHT, 0.11 * lens.focal];
    const glare = context.createRadialGradient(x, y, 0, x, y, radius);
    [[0.15, "#fffef8"], [0.2, "#fff8e0c0"], [0.45, "#fff0c848"], [1, "#fff0c800"]].forEach((stop) => glare.addColorStop(...stop));
    context.fillStyle = glare;
    context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  // These clouds are scenery. They fade away before they come near the fight, so that nobody takes one for cover.
  #paintHeaps(context, lens, floor) {
    const [column, row] = lens.eye.map((each) => Math.round(each / HEAP_SPACING));
    const heaps = [];
    for (let i = column - 4; i <= column + 4; i++) {
      for (let j = row - 4; j <= row + 4; j++) {
        if (scatter(i, j) > 0.55) continue;
        const point = lens.project([(i + scatter(j, i)) * HEAP_SPACING, (j + scatter(i + 7, j)) * HEAP_SPACING, floor + 2.2]);
        const opacity = 0.6 * eased(clamp((point.depth - lens.range - 22) / 25, 0, 1)) * clamp((125 - point.depth) / 50, 0, 1);
        if (opacity > 0.02 && lens.shows(point, 150)) heaps.push({ ...point, opacity, width: between(9, 20, scatter(i, j + 3)) * point.scale });
      }
    }
    for (const { x, y, width, opacity } of heaps.sort((a, b) => b.depth - a.depth)) {
      context.globalAlpha = opacity;
      context.drawImage(this.heap, x - width / 2, y - width / 3.6, width, width / 3.6);
    }
    context.globalAlpha = 1;
  }
}

// Returns the whole sky, from the horizon up to 45 degrees. It is warmer towards the sun, and streaked with cirrus.
function panoramaOf(sun) {
  const [pixels, streaks] = [new Int32Array(AROUND * UPWARD), [noiseOf(14, 44), noiseOf(40, 110), noiseOf(7, 9)]];
  const [warm, white] = [pixel(255, 226, 168), pixel(252, 246, 236)];
  const asides = Float32Array.from({ length: AROUND }, (_, column) => Math.exp(-1.3 * turnBetween(sun, (2 * Math.PI * column) / AROUND) ** 2));
  for (let row = 0; row < UPWARD; row++) {
    const up = row / UPWARD;
    const above = SKY.findIndex(([height]) => height > up);
    const [low, high] = [SKY[above - 1], SKY[above]];
    const clear = blend(pixel(...low.slice(1)), pixel(...high.slice(1)), Math.round((256 * (up - low[0])) / (high[0] - low[0])));
    const [glow, cloudiness] = [150 * Math.exp(-11 * (up - 0.22) ** 2), 400 * eased(clamp((up - 0.14) / 0.15, 0, 1)) * (1.1 - up)];
    for (let column = 0; column < AROUND; column++) {
      const [u, v] = [column / AROUND, up + 0.012 * Math.sin((6 * Math.PI * column) / AROUND)];
      const cirrus = 0.45 * streaks[0](u, v) + 0.2 * streaks[1](u, v) + 0.35 * streaks[2](u, v) - 0.5;
      pixels[row * AROUND + column] = blend(blend(clear, warm, (glow * asides[column]) | 0), white, clamp(2 * cirrus * cloudiness, 0, 190) | 0);
    }
  }
  return pixels;
}

// Returns smooth noise from 0 to 1, with so many waves across and up. It joins up with itself.
function noiseOf(across, up) {
  const values = Float32Array.from({ length: across * up }, (_, index) => scatter(index, across));
  return (u, v) => {
    const x = u * across, y = (v + 1) * up, left = (x | 0) % across, right = (left + 1) % across;
    const lower = ((y | 0) % up) * across, upper = (((y | 0) + 1) % up) * across, share = eased(x % 1);
    return between(between(values[lower + left], values[lower + right], share), between(values[upper + left], values[upper + right], share), eased(y % 1));
  };
}
