// Joins a game's takes into a film, in which all the moves of a turn are flown together.
// Places are in units, of which a hex is one, so that every game is drawn at the same scale.

import { between, clamp } from "../tween.js";
import { FALL_SECONDS } from "./scenes.js";
import { lastWhere, Track } from "./track.js";
import { distance, RADIANS, scaled } from "./vectors.js";

const GUN_RANGE = 1.7; // A firer who ends up closer to his target than this is shown firing on the way there.
const UNITS_A_SECOND = 1.15;
const LONGEST_SECONDS = 115;

export const SQUARE = 3.4; // A square is this many units wide, since several formations may share it.
export const metresInUnit = ({ cell, grid }) => (grid === "squares" ? cell / SQUARE : cell);

export class Film {
  tracks = new Map();
  events = []; // Shots, losses and remarks, each with its `kind`, its `track`, its `row` and its `time`.
  #rows = [];

  constructor(takes, stage) {
    this.takes = new Map(takes.map((take) => [take.seq, take]));
    this.unit = metresInUnit(stage);
    for (const take of takes) {
      for (const piece of take.pieces) {
        if (!this.tracks.has(piece.id)) this.tracks.set(piece.id, new Track(piece));
        this.tracks.get(piece.id).piece = piece;
      }
    }
    let time = Math.max(0, Math.ceil(takes.flatMap((take) => take.happenings)[0]?.time ?? 0) - 1);
    for (const take of takes) {
      for (const happening of take.happenings) this.#read(happening, take.seq);
      for (const { id, place } of take.pieces) this.tracks.get(id).begin(this.placeOf(place), Math.max(0, Math.ceil(time) - 1), take.seq);
      time = Math.max(time, ...take.happenings.map((each) => each.time));
      this.#rows.push({ seq: take.seq, time });
    }
    this.#cut();
  }

  // The film of a finished game runs on a little, so that its last wreck can fall.
  get finale() {
    const hasFall = this.events.some(({ downed, time }) => downed && time > this.end - 1);
    return this.end + (hasFall ? FALL_SECONDS : 1) / this.secondsInTurn;
  }

  placeOf(metres) {
    return scaled(metres, 1 / this.unit);
  }

  // Returns the last row whose moves have all been flown by this time, and with `exact`, how far the film is towards the next such row.
  rowAt(time) {
    const index = lastWhere(this.#rows, (row) => row.time <= time);
    const [row, next] = [this.#rows[index], this.#rows[index + 1]?.time];
    const ahead = this.#rows[lastWhere(this.#rows, (each) => each.time <= (next ?? row.time))];
    return { seq: row.seq, exact: between(row.seq, ahead.seq, clamp((time - row.time) / (ahead.time - row.time) || 0, 0, 1)) };
  }

  // Returns the time up to which every aircraft that is still flying at this row has flown.
  timeAt(seq) {
    const times = this.takes.get(seq).pieces.map(({ id }) => this.tracks.get(id).timeAtRow(seq));
    return Math.max(this.start, times.length ? Math.min(...times) : this.end);
  }

  #read(happening, row) {
    const { do: kind, time, places } = happening;
    const [track, target] = [this.tracks.get(happening.piece), this.tracks.get(happening.target)];
    if (kind === "move") return track?.fly(places.map((place) => this.placeOf(place)), time, row);
    if (!track?.last || (happening.target && !target?.last)) return;
    const event = { ...happening, kind, row, track, target, key: track.keys.length - 1, aim: target && target.keys.length - 1 };
    if (kind === "loss") track.loss = event;
    if (kind === "fire" && event.weapon !== "guns") {
      event.launch = this.events.find((each) => each.kind === "launch" && each.track === track && each.weapon === event.weapon && !each.end);
      if (event.launch) event.launch.end = event;
    }
    this.events.push(event);
  }

  // Sets the time of every key and event, and the film's pace.
  #cut() {
    const tracks = [...this.tracks.values()];
    for (const track of tracks) track.steady();
    for (const event of this.events) if (event.weapon === "guns") lineUp(event);
    for (const track of tracks) track.finish(track.piece.heading * RADIANS);
    const struck = new Map();
    for (const event of this.events) {
      const { kind, track, target } = event;
      const own = track.keys[event.key].time;
      if (event.weapon === "guns") event.time = Math.max(own - 0.7, Math.min(own, target.keys[event.aim].time));
      else if (kind === "fire") event.time = Math.max(event.time, (event.launch?.time ?? 0) + 0.5);
      else if (kind === "loss") event.time = Math.max(own, event.downed ? (struck.get(track) ?? own) : own);
      else event.time = own;
      if (event.result === "hit") struck.set(target, event.time);
    }
    this.start = tracks.length ? Math.min(...tracks.map(({ keys }) => keys[0].time)) : 0;
    this.end = this.events.reduce((most, { time }) => Math.max(most, time), Math.max(this.start, ...tracks.map(({ last }) => last.time)));
    const speed = Math.max(1, ...tracks.map((track) => track.speed));
    this.secondsInTurn = Math.max(1.2, Math.min(speed / UNITS_A_SECOND, LONGEST_SECONDS / Math.max(1, this.end - this.start)));
  }
}

// The rules let a pilot fire at an enemy who has yet to make that turn's move. So that the film shows the shot as it was played,
// the firer arrives a little early and the target a little late.
function lineUp({ track, target, key, aim }) {
  const [own, theirs, before] = [track.keys[key], target.keys[aim], track.keys[key - 1]];
  const speed = before ? distance(before.place, own.place) / Math.max(0.02, own.time - before.time) : Infinity;
  const lag = Math.min(0.6, Math.max(0, GUN_RANGE - distance(own.place, theirs.place)) / speed);
  const slack = track.slackAt(key) + target.slackAt(aim);
  if (!slack) return;
  const share = clamp((own.time - theirs.time - lag) / slack, -1, 1);
  track.shift(key, -share * track.slackAt(key));
  target.shift(aim, share * target.slackAt(aim));
}
