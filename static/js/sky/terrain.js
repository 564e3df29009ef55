// The ground in relief, made from the plan's own tile and its heights.
//
// The camera is level, so each column of the screen is one vertical slice through the land. The land is drawn from near to far,
// and each column remembers how high it has been filled, which hides whatever lies behind a ridge.

import { clamp } from "../tween.js";
import { blend, canvasOf, pixelsOf } from "./pixels.js";

const TILE = 32; // The units that one tile covers, as on the plan.
const SHADES_IN_UNIT = 88; // A relief has 64 shades to a hex, so the hills stand a little lower than they were painted.
const BRIGHTENING = { deck: 0.75, sea: 0.3 }; // The tiles are dark, to suit the plan. This share of each is added again.

export class Terrain {
  constructor(ground, relief, surface) {
    const [canvas, context] = canvasOf(ground.width, ground.width, { willReadFrequently: true });
    context.drawImage(ground, 0, 0);
    Object.assign(context, { globalCompositeOperation: "lighter", globalAlpha: BRIGHTENING[surface] ?? 0.14 });
    context.drawImage(ground, 0, 0);
    this.levels = [{ size: canvas.width, pixels: pixelsOf(context) }];
    while (this.levels.at(-1).size > 64) this.levels.push(halved(this.levels.at(-1)));
    const [, grey] = canvasOf(relief.width, relief.width, { willReadFrequently: true });
    grey.drawImage(relief, 0, 0);
    this.size = relief.width;
    this.heights = Float32Array.from(pixelsOf(grey), (each) => ((each >> 8) & 255) / SHADES_IN_UNIT);
    this.peak = this.heights.reduce((most, each) => Math.max(most, each));
    this.usual = this.heights.reduce((sum, each) => sum + each) / this.heights.length;
  }

  // Paints the land into `image`, which has `detail` pixels for each of the lens's, with its usual height at the `floor`.
  // It fades into each column's colour in `haze`. Returns the highest row that it reached in each column.
  paint(image, lens, floor, detail, haze, sight) {
    const { width, height, pixels } = image;
    const { heights, size: reliefSize, peak } = this;
    const [focal, horizon, middle] = [lens.focal * detail, lens.horizon * detail, lens.frame.x * detail];
    const above = Math.max(lens.eye[2] - floor + this.usual, peak + 0.1);
    const [tops, colours] = [new Int32Array(width).fill(height), new Int32Array(width)];
    const reach = sight * (1 + above / 14);
    let depth = Math.max(0.3, (focal * (above - peak)) / Math.max(1, height - horizon));
    for (let stride = 0; depth < 4.5 * reach; depth += stride) {
      stride = Math.min((1.3 * depth * depth) / (focal * Math.max(0.5, above - this.usual)), (0.008 * depth) / Math.min(1, detail));
      const [scale, sideways] = [focal / depth, depth / focal];
      const blur = Math.log2((Math.sqrt(sideways * Math.max(sideways, stride / 2)) * this.levels[0].size) / TILE);
      const { size, pixels: texture } = this.levels[clamp(Math.round(blur), 0, this.levels.length - 1)];
      const fog = Math.min(256, Math.round(262 * (1 - Math.exp(-((depth / reach) ** 1.25)))));
      // `u` and `v` count tiles to the east and to the south. They start far from 0, so that they can be truncated.
      let u = (lens.eye[0] + depth * lens.sin - middle * sideways * lens.cos) / TILE + 1024;
      let v = 1024 - (lens.eye[1] + depth * lens.cos + middle * sideways * lens.sin) / TILE;
      const [du, dv, base] = [(sideways * lens.cos) / TILE, (sideways * lens.sin) / TILE, horizon + above * scale];
      for (let x = 0; x < width; x++, u += du, v += dv) {
        const top = tops[x];
        if (top <= base - peak * scale) continue;
        const exact = base - heightIn(heights, reliefSize, u * reliefSize, v * reliefSize) * scale;
        const y = exact < 0 ? 0 : exact | 0;
        if (y >= top) {
          if (y > top + 1) colours[x] = 0;
          continue;
        }
        const colour = blend(colourIn(texture, size, u * size, v * size), haze[x], fog);
        const nearer = colours[x] || colour;
        pixels[y * width + x] = colour;
        for (let row = y + 1; row < top; row++) pixels[row * width + x] = blend(colour, nearer, (((row - y) << 8) / (top - y)) | 0);
        tops[x] = y;
        colours[x] = colour;
      }
    }
    return tops;
  }
}

function heightIn(heights, size, u, v) {
  const mask = size - 1, column = u | 0, row = v | 0, across = u - column;
  const left = column & mask, right = (column + 1) & mask, upper = (row & mask) * size, lower = ((row + 1) & mask) * size;
  const north = heights[upper + left] + (heights[upper + right] - heights[upper + left]) * across;
  const south = heights[lower + left] + (heights[lower + right] - heights[lower + left]) * across;
  return north + (south - north) * (v - row);
}

function colourIn(pixels, size, u, v) {
  const mask = size - 1, column = u | 0, row = v | 0, across = ((u - column) * 256) | 0;
  const left = column & mask, right = (column + 1) & mask, upper = (row & mask) * size, lower = ((row + 1) & mask) * size;
  const north = blend(pixels[upper + left], pixels[upper + right], across);
  return blend(north, blend(pixels[lower + left], pixels[lower + right], across), ((v - row) * 256) | 0);
}

function halved({ size, pixels }) {
  const half = { size: size / 2, pixels: new Int32Array((size * size) / 4) };
  for (let row = 0, index = 0; row < size; row += 2) {
    for (let at = row * size; at < (row + 1) * size; at += 2) {
      half.pixels[index++] = blend(blend(pixels[at], pixels[at + 1], 128), blend(pixels[at + size], pixels[at + size + 1], 128), 128);
    }
  }
  return half;
}
