// The clouds that a rule depends on. Each is a picture that faces the camera, and thins out where it would hide the fight.

import { between, clamp } from "../tween.js";
import { distance, scatter } from "./vectors.js";

const MOST = 46;
const LAYER_SPACING = 3.2;

export function cloudsOf(lens, floor, { clouds, cloud_layer: layer }, film, picture) {
  const cells = clouds.map((place) => film.placeOf(place)).map(([east, north, top]) => ({ place: [east, north, Math.max(top - 0.5, floor)], width: 2 }));
  const [column, row] = lens.target.map((each) => Math.round(each / LAYER_SPACING));
  for (let i = column - 6; layer !== null && i <= column + 6; i++) {
    for (let j = row - 6; j <= row + 6; j++) {
      const place = [(i + scatter(i, j)) * LAYER_SPACING, (j + scatter(j, i)) * LAYER_SPACING, Math.max(layer / film.unit, floor)];
      cells.push({ place, width: between(3.6, 6, scatter(i + j, j)), isFlat: true });
    }
  }
  const seen = cells.map((cell) => ({ ...cell, ...lens.project(cell.place), away: distance(cell.place, lens.target) })).filter((cell) => lens.shows(cell, 150));
  seen.sort((a, b) => a.away - b.away);
  const furthest = seen[MOST]?.away ?? Infinity;
  return seen.slice(0, MOST).map(({ x, y, depth, scale, width, away, isFlat }) => ({
    depth,
    paint(context) {
      const [across, down] = [width * scale, width * scale * (isFlat ? 0.36 : 0.7)];
      context.globalAlpha = 0.72 * clamp((depth / lens.range - 0.55) / 0.6, 0, 1) * clamp((furthest - away) / 2, 0, 1);
      if (context.globalAlpha > 0.02) context.drawImage(picture, x - across / 2, y - down / 2, across, down);
      context.globalAlpha = 1;
    },
  }));
}
