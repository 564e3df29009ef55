// A sketch's marks and dashed tracks, in the sky.

import { FONT, GOLD, INK, PAPER, paintRing, paintShape, rgba, SIDES } from "./paints.js";
import { distance, RADIANS } from "./vectors.js";

// Gives everything in a sketch its place. A mark on the plan has no height, so it takes that of the nearest aircraft.
export function placeSketch({ marks, lines }, scene, plan) {
  const placeOf = ([x, y]) => {
    const places = scene.aircraft.map(({ place }) => [plan.placeOf({ x, y }, place[2]), place]);
    return places.sort((a, b) => distance(...a) - distance(...b))[0]?.[0] ?? plan.placeOf({ x, y }, 0);
  };
  const tracks = lines.flatMap(({ label, tracks }) =>
    tracks.map((track, index) => ({ ...track, label: index ? "" : label, places: track.places.map((place) => scene.film.placeOf(place)) })),
  );
  const ghosts = tracks.filter(({ label, end }) => label && end && scene.film.tracks.has(end.id)).map(({ end, places }) => {
    const [heading, pitch, bank] = [end.heading, end.pitch, end.bank].map((degrees) => degrees * RADIANS);
    return { ...end, at: places.at(-1), heading, pitch, bank, flame: false, ghost: true, opacity: 0.8 };
  });
  const placed = marks.map(({ kind, at, to }) => ({ kind, places: (to ? [at, to] : [at]).map(placeOf) }));
  const reach = [...placed.flatMap(({ places }) => places), ...tracks.filter(({ label }) => label).map(({ places }) => places.at(-1))];
  return { ghosts, reach, paint: (context, lens) => paintSketch(context, lens, placed, tracks) };
}

// Returns the boxes of its labels and ghosts, which the aircraft's own labels keep off.
function paintSketch(context, lens, marks, tracks) {
  const project = (places) => places.map((place) => lens.project(place));
  context.lineCap = "round";
  for (const { places, side, label } of tracks) {
    if (label) paintShape(context, project(places), { stroke: rgba(PAPER, 0.45), width: 5 });
    paintShape(context, project(places), { stroke: label ? rgba(INK) : rgba(SIDES[side], 0.8), width: label ? 2.2 : 1.5, dash: [6, 6] });
  }
  for (const style of [{ stroke: rgba(PAPER, 0.6), width: 6 }, { stroke: rgba(GOLD), width: 3 }]) {
    for (const { kind, places } of marks) paintMark(context, kind, project(places), style);
  }
  context.lineCap = "butt";
  Object.assign(context, { font: `700 12px ${FONT}`, textAlign: "center", textBaseline: "middle" });
  Object.assign(context, { lineWidth: 3, strokeStyle: rgba(PAPER), fillStyle: rgba(INK) });
  return tracks.filter(({ label, places }) => label && lens.shows(lens.project(places.at(-1)))).flatMap(({ label, places }) => {
    const [{ x, y, scale }, { width }] = [lens.project(places.at(-1)), context.measureText(label)];
    const box = { x: Math.max(width / 2, Math.min(x, lens.width - width / 2)), y: y + Math.min(60, 16 + 0.4 * scale), width: width + 6, height: 16 };
    for (const paint of ["strokeText", "fillText"]) context[paint](label, box.x, box.y);
    return [box, { x, y, width: Math.min(120, scale), height: Math.min(70, 0.6 * scale) }];
  });
}

function paintMark(context, kind, [at, to], style) {
  const beside = (point, angle, length) => ({ ...point, x: point.x + length * Math.cos(angle), y: point.y + length * Math.sin(angle) });
  if (kind === "ring") return paintRing(context, at, Math.max(22, Math.min(110, 0.75 * at.scale)), style);
  const back = to && Math.atan2(at.y - to.y, at.x - to.x);
  const bars = [0.79, 2.36].map((angle) => [beside(at, angle, 15), beside(at, angle, -15)]);
  const strokes = to ? [[at, to], [beside(to, back - 0.5, 13), to, beside(to, back + 0.5, 13)]] : bars;
  for (const points of strokes) paintShape(context, points, style);
}
