// The words in the sky. They are painted on the canvas, so that a saved picture or clip has them too.

import { covered, grown, within } from "../boxes.js";
import { clamp } from "../tween.js";
import { NEAREST } from "./lens.js";
import { FONT, GOLD, INK, PAPER, paintShape, rgba, SIDES } from "./paints.js";
import { mixed } from "./vectors.js";

const SPOTS = [[1, -0.7], [-1, -0.7], [1, 0.7], [-1, 0.7], [0, -1], [0, 1], [1, 0], [-1, 0]].flatMap((spot) => [1, 1.9].map((out) => [...spot, out]));
const CALL_SECONDS = 1.6;
const MOST_NAMES = 8;
const BLAZE = [255, 176, 102];
const FOOT = 0.3048;

export class Labels {
  hasNames = true;
  #spots = new Map();
  #widths = new Map();

  constructor(stage) {
    this.stage = stage;
  }

  // Labels keep off the `taken` boxes. Each aircraft has a `point` and a `radius` on the screen.
  // If a player is choosing a move for the `mover`, the others' names have their steps above or below it, as on the plan.
  paint(context, lens, scene, aircraft, taken, mover) {
    const boxOf = ({ point, radius }) => ({ ...point, width: 1.7 * radius, height: 1.2 * radius });
    const clear = [...taken, ...aircraft.filter(({ point }) => lens.shows(point)).map(boxOf)];
    const isRoomy = lens.width > 620 && aircraft.length <= MOST_NAMES;
    const placed = [];
    const put = (name, lines, point, radius, fill = PAPER) => {
      const box = this.#place(context, lens, clear, name, lines, point, radius);
      if (box) placed.unshift({ box, lines, point, radius, fill });
    };
    const calls = callsOf(scene).sort((a, b) => (b[2] === "hit") - (a[2] === "hit")).slice(0, isRoomy ? 4 : 2);
    for (const [text, track, look] of calls) {
      const point = lens.project(scene.poseOf(track).at);
      if (lens.shows(point)) put(`call ${track.piece.id} ${text}`, [[text, PAPER]], point, 30, look === "hit" ? BLAZE : GOLD);
    }
    // While a crowded film runs, only the aircraft that are being called out have names.
    const isNamed = ({ track }) => this.hasNames && (!scene.isFilm || aircraft.length <= MOST_NAMES || calls.some((call) => call[1] === track));
    const named = aircraft.filter(isNamed).sort((a, b) => Boolean(b.active) - Boolean(a.active) || a.point.depth - b.point.depth);
    for (const each of named) {
      const steps = mover && each !== mover ? Math.round(((each.place[2] - mover.place[2]) * scene.film.unit) / this.stage.step) : null;
      const badge = steps === null ? "" : `${steps > 0 ? "+" : steps < 0 ? "−" : "±"}${Math.abs(steps)}  `;
      const name = [badge + each.name, SIDES[each.side]];
      const figures = [[this.#height(each.place[2] * scene.film.unit), each.warning].filter(Boolean).join(" · "), each.warning ? GOLD : INK];
      if (lens.shows(each.point)) put(each.id, isRoomy || each.active ? [name, figures] : [name], each.point, each.radius);
      else this.#point(context, lens, clear, { ...each, name: name[0] });
    }
    for (const { label, origin, aim, firer, result } of scene.notes.filter((note) => note.label).slice(isRoomy ? -3 : -1)) {
      const point = lens.project(result ? aim : mixed(origin, aim, 0.3));
      if (lens.shows(point)) put(`note ${firer}`, [[label, GOLD]], point, 26);
    }
    // The first label to be placed matters most, so it is painted last.
    for (const label of placed) paintLabel(context, label);
  }

  #height(metres) {
    const figure = this.stage.feet ? 100 * Math.round(metres / FOOT / 100) : 5 * Math.round(metres / 5);
    return `${figure.toLocaleString("en-GB")} ${this.stage.feet ? "ft" : "m"}`;
  }

  // A label keeps its spot for as long as that is nearly clear, and is left out if no spot is.
  #place(context, lens, taken, name, lines, point, radius) {
    const width = 14 + Math.max(...lines.map(([text], index) => this.#widthOf(context, text, index)));
    const size = { width, height: 7 + 14 * lines.length };
    const boxAt = ([across, down, out]) => {
      const [x, y] = [point.x + across * (0.75 * radius * out + width / 2), point.y + down * (0.7 * radius * out + size.height / 2)];
      return within(lens, { x, y, ...size }, 4);
    };
    const last = this.#spots.get(name);
    const cost = (spot) => covered(boxAt(spot), taken) + 60 * spot[2] - (spot === last ? 0.12 * width * size.height + 60 : 0);
    const nearer = last && SPOTS.find(([across, down]) => across === last[0] && down === last[1]);
    const kept = last && (covered(grown(boxAt(nearer), 2), taken) ? last : nearer);
    const spot = kept && !covered(boxAt(kept), taken) ? kept : SPOTS.reduce((a, b) => (cost(b) < cost(a) ? b : a));
    const box = boxAt(spot);
    if (covered(box, taken) > 0.25 * width * size.height) return null;
    this.#spots.set(name, spot);
    taken.push(grown(box, 2));
    return box;
  }

  // An aircraft that is out of view has an arrowhead at the edge, with its name if there is room.
  #point(context, lens, taken, { point, name, side }) {
    const [across, down] = [point.x - lens.frame.x, point.depth > NEAREST ? point.y - lens.frame.y : Math.abs(point.x - lens.frame.x) + lens.height];
    const share = Math.min(lens.width / 2 / Math.abs(across), lens.height / 2 / Math.abs(down));
    const size = { width: 14 + this.#widthOf(context, name, 0), height: 21 };
    const edge = within(lens, { x: lens.width / 2 + across * share, y: lens.height / 2 + down * share, ...size }, 16);
    const box = [0, 26, 52].map((inward) => ({ ...edge, y: edge.y - inward * Math.sign(down) })).find((each) => !covered(each, taken));
    if (!box) return;
    taken.push(grown(box, 2));
    const angle = Math.atan2(down, across);
    const gap = Math.min(size.width / 2 / Math.abs(Math.cos(angle)), size.height / 2 / Math.abs(Math.sin(angle))) + 6;
    const [x, y] = [box.x + gap * Math.cos(angle), box.y + gap * Math.sin(angle)];
    const corner = (turn) => ({ x: x + 6 * Math.cos(angle + turn), y: y + 6 * Math.sin(angle + turn), depth: Infinity });
    paintShape(context, [0, 2.2, -2.2].map(corner), { fill: rgba(SIDES[side]) });
    paintPlate(context, box, [[name, SIDES[side]]], rgba(PAPER, 0.7));
  }

  #widthOf(context, text, line) {
    const name = `${line}${text.replace(/\d/g, "0")}`;
    context.font = fontOf(line);
    if (!this.#widths.has(name)) this.#widths.set(name, context.measureText(text).width);
    return this.#widths.get(name);
  }
}

const fontOf = (line) => `${line ? "400 11.5px" : "700 12px"} ${FONT}`;

// A line leads from the plate towards the point that it is about.
function paintLabel(context, { box, lines, point, radius, fill }) {
  const across = clamp(point.x, box.x - box.width / 2, box.x + box.width / 2) - point.x;
  const down = clamp(point.y, box.y - box.height / 2, box.y + box.height / 2) - point.y;
  const along = (share) => ({ ...point, x: point.x + across * share, y: point.y + down * share });
  paintShape(context, [Math.min(1, (0.55 * radius) / Math.hypot(across, down)), 1].map(along), { stroke: rgba(INK, 0.55) });
  paintPlate(context, box, lines, rgba(fill, 0.9));
}

// Each line is its text and its colour.
function paintPlate(context, { x, y, width, height }, lines, fill) {
  context.beginPath();
  context.roundRect(x - width / 2, y - height / 2, width, height, 7);
  context.fillStyle = fill;
  context.fill();
  lines.forEach(([text, colour], line) => {
    Object.assign(context, { font: fontOf(line), fillStyle: rgba(colour), textAlign: "left" });
    context.fillText(text, x - width / 2 + 7, y - height / 2 + 15 + 14 * line);
  });
}

// Returns what is being called out, such as a shot's result: its words, the aircraft that they are about, and the result.
function callsOf({ film, age, poseOf, isFilm }) {
  const recent = film.events.filter((event) => age(event) >= 0 && age(event) < CALL_SECONDS && !(isFilm && event.lapse));
  const calls = recent.map(({ kind, text, track, target, result, name, count, downed }) => {
    const words = { launch: count > 1 ? `${count} ${name}s away` : `${name} away`, loss: downed ? "" : "Leaves the fight" }[kind] ?? text;
    return [words, kind === "fire" ? target : track, result];
  });
  return [...new Map(calls.filter(([words, track]) => words && poseOf(track)).map((call) => [call[1], call])).values()];
}
