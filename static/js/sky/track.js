// One aircraft's flight through a game, as a smooth curve through the places that it played. Times are in turns.

import { between, clamp } from "../tween.js";
import { distance, dot, headingOf, length, minus, mixed, plus, scaled, turnBetween, unit, wayOf } from "./vectors.js";

const CORNER_CUT = 0.4; // The most by which the curve cuts a corner in the middle of a move.
const STRETCH = 0.6; // A shot may speed up or slow down the turns around it by this share.
const RUN_UP = 3; // The turns over which that change is spread.
const BANKING = 6; // The tangent of the bank, for each radian of turn in one unit of flight.

export class Track {
  keys = []; // Each key has a `place`, the `time` at which the film passes through it, and the `row` that played it.
  loss = null;
  #samples = new Map();

  constructor(piece) {
    this.piece = piece;
  }

  get last() {
    return this.keys.at(-1);
  }

  begin(place, time, row) {
    if (!this.keys.length) this.keys.push({ place, time, row, isFixed: true });
  }

  // Adds a move, whose turn is shared among its legs by their lengths.
  fly(places, time, row) {
    this.begin(places[0], Math.max(0, Math.ceil(time) - 1), row - 1);
    const path = [this.last.place, ...places.slice(1, -1).map((place, index) => eased(places[index], place, places[index + 2])), places.at(-1)];
    const legs = path.slice(1).map((place, index) => distance(path[index], place));
    const [start, total] = [this.last.time, legs.reduce((sum, leg) => sum + leg)];
    let flown = 0;
    legs.forEach((leg, index) => {
      flown += leg;
      if (leg > 0.01) this.keys.push({ place: path[index + 1], time: flown === total ? time : between(start, time, flown / total), row });
    });
  }

  // A game that moves a hex at a time leaves uneven gaps within a turn, which this evens out.
  steady() {
    for (let pass = 0; pass < 4; pass++) {
      this.keys.slice(1, -1).forEach((key, index) => {
        const [before, after] = [this.keys[index], this.keys[index + 2]];
        const [behind, ahead] = [distance(before.place, key.place), distance(key.place, after.place)];
        if (key.time % 1) key.time = between(before.time, after.time, behind / (behind + ahead));
      });
    }
  }

  // Returns the most turns by which a key may be made early or late.
  slackAt(index) {
    return STRETCH * (this.keys[index].time - this.#runUpTo(index));
  }

  // Makes a key early or late, and fixes it there. The keys around it take up the difference.
  shift(index, turns) {
    const { keys } = this;
    const [start, { time }] = [this.#runUpTo(index), keys[index]];
    for (let each = index; keys[each].time > start; each--) keys[each].time += (turns * (keys[each].time - start)) / (time - start);
    for (let each = index + 1; keys[each]?.time < time + RUN_UP; each++) keys[each].time += turns * (1 - (keys[each].time - time) / RUN_UP);
    keys[index].isFixed = true;
  }

  // Gives each key the velocity with which the curve passes through it. The last one leans towards the aircraft's `heading`.
  finish(heading) {
    const { keys } = this;
    keys.slice(1).forEach((key, index) => (key.time = Math.max(key.time, keys[index].time + 0.02)));
    const legs = keys.slice(1).map((key, index) => scaled(minus(key.place, keys[index].place), 1 / (key.time - keys[index].time)));
    this.speed = legs.reduce((sum, leg) => sum + length(leg), 0) / legs.length || 2;
    keys.forEach((key, index) => {
      const arriving = legs[index - 1] ?? legs[0] ?? scaled(wayOf(heading), this.speed);
      const leaving = legs[index] ?? scaled(wayOf(heading), length(arriving));
      const isReversal = dot(unit(arriving), unit(leaving)) < -0.8;
      const way = isReversal ? wayOf(headingOf(arriving) + Math.PI / 2) : unit(plus(unit(arriving), unit(leaving)));
      key.velocity = scaled(way, (2 * length(arriving) * length(leaving)) / (length(arriving) + length(leaving)));
    });
  }

  // Returns the time of the last key that this row or an earlier one played.
  timeAtRow(row) {
    return this.keys[lastWhere(this.keys, (key) => key.row <= row)].time;
  }

  // Beyond its keys, the aircraft flies straight on.
  placeAt(time) {
    const index = lastWhere(this.keys, (key) => key.time <= time);
    const [from, to] = [this.keys[index], this.keys[index + 1]];
    if (!to || time <= from.time) return plus(from.place, from.velocity, time - from.time);
    const span = to.time - from.time;
    const share = (time - from.time) / span;
    const straight = mixed(from.place, to.place, share * share * (3 - 2 * share));
    return plus(plus(straight, from.velocity, span * share * (1 - share) ** 2), to.velocity, span * share * share * (share - 1));
  }

  // The nose points along the curve, and the wings bank into its bends.
  attitudeAt(time) {
    const [behind, before, after, ahead] = [-1.5, -0.4, 0.4, 1.5].map((units) => this.placeAt(time + units / this.speed));
    const way = unit(minus(after, before));
    const bend = turnBetween(headingOf(minus(before, behind)), headingOf(minus(ahead, after))) / 1.9;
    return { heading: headingOf(way), pitch: Math.asin(clamp(way[2], -1, 1)), bank: Math.atan(BANKING * bend) };
  }

  poseAt(time) {
    return { time, place: this.placeAt(time), ...this.attitudeAt(time) };
  }

  // Returns the pose at a whole number of strides. A trail is made of these, so that it does not shimmer as the aircraft flies on.
  sample(number, stride) {
    if (!this.#samples.has(number)) this.#samples.set(number, this.poseAt((number * stride) / this.speed));
    return this.#samples.get(number);
  }

  #runUpTo(index) {
    const earliest = this.keys[index].time - RUN_UP;
    while (!this.keys[index].isFixed && this.keys[index].time > earliest) index--;
    return Math.max(earliest, this.keys[index].time);
  }
}

function eased(before, place, after) {
  const pull = scaled(minus(mixed(before, after, 0.5), place), 0.4);
  return plus(place, unit(pull), Math.min(length(pull), CORNER_CUT));
}

// Returns the index of the last item that passes a test, or 0. Those that pass must all come first.
export function lastWhere(items, passes) {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (passes(items[middle])) low = middle;
    else high = middle - 1;
  }
  return low;
}
