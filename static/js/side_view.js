// The fight from the side, looking across the mover's heading, with a line for each step of height around the mover.

import { apart, isClear } from "./boxes.js";
import { pieceNamed, poseOf, shape } from "./pieces.js";
import { clamp } from "./tween.js";

const MOST_SHOWN = 6;
const MOST_STEPS = 3; // An aircraft farther above or below is drawn on the last line, with its height beside its name.
const [LEFT, TOP, FOOT] = [26, 19, 18];
const LENGTH = 38;
const FARTHEST = 520; // An aircraft more map units ahead or behind is drawn at this distance.
const signed = (steps) => (steps > 0 ? `+${steps}` : String(steps).replace("-", "−"));

export function drawSideView(mover, showsPlan) {
  const svg = document.querySelector("#side-view svg");
  const aircraft = [...document.querySelectorAll("#tags > [data-level]")].map(aircraftOf);
  const own = aircraft.find(({ piece }) => piece === mover) ?? aircraft[0];
  if (!svg?.clientWidth) return;
  if (!own) return svg.replaceChildren();
  const shown = aircraft.sort((a, b) => (b === own) - (a === own) || apart(a, own) - apart(b, own)).slice(0, MOST_SHOWN);
  const planned = svg.parentElement.querySelector("[data-slot] [data-level]")?.dataset;
  const plan = showsPlan && planned?.level && { x: Number(planned.x), y: Number(planned.y), level: Number(planned.level) };
  const view = viewOf(svg, own, plan ? [...shown, plan] : shown);
  const parts = [];
  for (let step = view.lowest; step <= view.highest; step++) {
    const y = view.yOf(step);
    parts.push(shape("path", { class: step ? "step" : "step level", d: `M${LEFT} ${y}H${svg.clientWidth}` }));
    const isOpenEnded = Math.abs(step) === MOST_STEPS && shown.some(({ level }) => (level - own.level) / step > 1);
    parts.push(text(isOpenEnded ? (step > 0 ? "high" : "low") : signed(step), { class: "step-name", x: LEFT - 5, y: y + 4 }));
  }
  if (plan) parts.push(...planOf(svg, view, own, plan, Number(planned.reach)));
  const taken = plan && planned.reach ? [{ x: svg.clientWidth - 70, y: 5, width: 140, height: 10 }] : [];
  for (const each of shown) {
    const spot = { ...view.place(each), width: LENGTH - 6, height: 8 };
    const clear = [0, 1, -1, 2, -2, 3, -3].map((shift) => ({ ...spot, x: clamp(spot.x + shift * 18, LEFT + 20, svg.clientWidth - 20) }));
    taken.push((each.spot = clear.find((box) => isClear(box, taken)) ?? spot));
    const facing = view.along(each.angle) < -0.01 ? -1 : 1;
    const transform = `translate(${each.spot.x} ${each.spot.y})scale(${(facing * LENGTH) / 52} ${LENGTH / 52})`;
    parts.push(shape("use", { class: each.side, href: each.art, transform }));
  }
  for (const { name, side, level, spot } of shown) {
    const above = Math.round(level - own.level);
    const words = Math.abs(above) > MOST_STEPS ? `${name} ${signed(above)}` : name;
    const width = 5.6 * words.length + 6;
    const x = clamp(spot.x, LEFT + width / 2, svg.clientWidth - width / 2);
    const box = [11, -11, 22, -22].map((down) => ({ x, y: spot.y + down, width, height: 10 })).find((each) => each.y > 4 && isClear(each, taken));
    if (!box) continue;
    taken.push(box);
    parts.push(text(words, { class: `name ${side}`, x, y: box.y + 4 }));
  }
  svg.replaceChildren(...parts);
}

function aircraftOf(tag) {
  const piece = pieceNamed(tag.dataset.piece);
  const [file] = piece.querySelector("use.body")?.getAttribute("href").split("#") ?? [];
  const art = file?.includes("/aircraft/") ? `${file}#side` : piece.querySelector("use")?.getAttribute("href");
  const name = tag.matches(".own") ? "You" : (tag.querySelector("b").firstChild?.textContent.trim() ?? "");
  return { piece, art, name, side: tag.matches(".s1") ? "s1" : "s0", level: Number(tag.dataset.level), ...poseOf(piece) };
}

// Returns the scales that fit these things. Left and right are as on the map, whichever way the mover flies.
function viewOf(svg, own, things) {
  const heading = (own.angle * Math.PI) / 180;
  const axis = Math.cos(heading) < -0.01 ? heading + Math.PI : heading;
  const ahead = ({ x, y }) => clamp((x - own.x) * Math.cos(axis) + (y - own.y) * Math.sin(axis), -FARTHEST, FARTHEST);
  const stepOf = ({ level }) => clamp(level - own.level, -MOST_STEPS, MOST_STEPS);
  const [lowest, highest] = [Math.floor(Math.min(-1, ...things.map(stepOf))), Math.ceil(Math.max(1, ...things.map(stepOf)))];
  const [first, last] = [Math.min(-80, ...things.map(ahead)), Math.max(80, ...things.map(ahead))];
  const yOf = (step) => TOP + ((highest - step) / (highest - lowest)) * (svg.clientHeight - TOP - FOOT);
  const place = (thing) => ({ x: LEFT + 26 + ((ahead(thing) - first) / (last - first)) * (svg.clientWidth - LEFT - 66), y: yOf(stepOf(thing)) });
  return { lowest, highest, yOf, place, along: (angle) => Math.cos((angle * Math.PI) / 180 - axis) };
}

function planOf(svg, view, own, plan, reach) {
  const [from, to] = [view.place(own), view.place(plan)];
  const parts = [shape("path", { class: "plan", d: `M${from.x} ${from.y} ${to.x} ${to.y}` }), shape("circle", { cx: to.x, cy: to.y, r: 3.5 })];
  if (!reach) return parts;
  const [length, spread] = [view.along(own.angle) < 0 ? -70 : 70, reach * (view.yOf(0) - view.yOf(1))];
  const caption = `Guns reach ${reach} up or down`;
  return [
    shape("path", { class: "reach", d: `M${to.x} ${to.y}l${length} ${-spread}v${2 * spread}z` }),
    text(caption, { class: "reach-name", x: svg.clientWidth, y: 9, "text-anchor": "end" }),
    ...parts,
  ];
}

const text = (words, attributes) => Object.assign(shape("text", attributes), { textContent: words });
