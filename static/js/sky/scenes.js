// A scene is everything that is in the sky at one instant: either at a time of the film, or at a row of the game, as the plan shows it.
//
// Its `aircraft` have their poses, and `age` gives the seconds since an event, which are negative before it.

import { between, clamp, eased } from "../tween.js";
import { distance, mixedAttitude, plus, RADIANS, wayOf } from "./vectors.js";

export const BURST_SECONDS = 0.7;
export const FALL_SECONDS = 3;
const LEAVING_SECONDS = 1.5;
const MISSILE_SECONDS = 0.9;
const WAITING = 0.3; // The share of its way that a missile has flown while it waits for the next turn.
const ELBOW_ROOM = 1.1;

export function sceneAtTime(film, time) {
  const { seq } = film.rowAt(time);
  const pieces = new Map(film.takes.get(seq).pieces.map((piece) => [piece.id, piece]));
  const age = (event) => (time - event.time) * film.secondsInTurn;
  const flying = [...film.tracks.values()].filter(({ loss }) => !loss || time < loss.time);
  const aircraft = flying.map((track) => {
    const { warning, flame } = pieces.get(track.piece.id) ?? {};
    return { ...track.piece, warning, flame, active: false, track, ...track.poseAt(time) };
  });
  const flown = (launch) => (time - launch.time) / ((launch.end?.time ?? launch.time + 1.5) - launch.time);
  return completed({ film, seq, aircraft, age, flown, isFilm: true, notes: [] });
}

// Returns the seconds that a row's moves take, those that the whole row takes, and the second at which each of its events happens.
export function cuesOf(film, seq) {
  const earlier = previous(film, seq);
  const spans = new Map([...film.tracks.values()].map((track) => [track, [track.timeAtRow(earlier), track.timeAtRow(seq)]]));
  const longest = Math.max(0, ...[...spans].map(([track, [from, to]]) => (to - from) * track.speed));
  const moving = longest && clamp(0.35 + 0.17 * longest, 0.4, 2.4);
  const cues = new Map();
  let [latest, seconds] = [0, moving];
  for (const event of film.events.filter(({ row }) => row === seq)) {
    const [from, to] = spans.get(event.track);
    const reached = to > from ? moving * clamp((event.track.keys[event.key].time - from) / (to - from), 0, 1) : moving;
    const lead = event.kind !== "fire" ? 0 : event.weapon === "guns" ? BURST_SECONDS : MISSILE_SECONDS;
    latest = Math.max(latest, reached) + lead * (reached >= moving);
    cues.set(event, latest);
    seconds = Math.max(seconds, latest + (event.downed ? FALL_SECONDS - 0.8 : event.kind === "loss" ? LEAVING_SECONDS : 0.7));
  }
  return { moving, seconds, cues };
}

// Returns the position at a row. With a `step`, which has the row's cues and the seconds `elapsed`, the row is still being played.
export function sceneAtRow(film, seq, step = null) {
  const [take, before] = [film.takes.get(seq), film.takes.get(previous(film, seq))];
  const share = step?.moving ? eased(Math.min(1, step.elapsed / step.moving)) : 1;
  const age = (event) => (step?.cues.has(event) ? step.elapsed - step.cues.get(event) : event.row <= seq ? Infinity : -Infinity);
  const doomed = step ? (before?.pieces ?? []).filter(({ id }) => step.cues.has(film.tracks.get(id).loss) && age(film.tracks.get(id).loss) < 0) : [];
  const aircraft = [...take.pieces, ...doomed].map((piece) => {
    const [track, was] = [film.tracks.get(piece.id), before?.pieces.find(({ id }) => id === piece.id) ?? piece];
    const [from, to] = [track.timeAtRow(before?.seq ?? seq), track.timeAtRow(seq)];
    const time = between(from, to, share);
    const rest = share < 0.5 ? attitudeOf(was) : doomed.includes(piece) && to > from ? track.attitudeAt(to) : attitudeOf(piece);
    const flying = to > from ? track.attitudeAt(time) : mixedAttitude(attitudeOf(was), attitudeOf(piece), share);
    const attitude = mixedAttitude(rest, flying, to > from ? eased(Math.min(1, 3 * Math.min(share, 1 - share))) : 1);
    const place = step ? track.placeAt(time) : film.placeOf(piece.place);
    return { ...piece, active: !step && piece.active, track, time, place, ...attitude };
  });
  const flown = (launch) => {
    const leaving = WAITING * Math.min(1, age(launch) / 0.7);
    return launch.end && age(launch.end) > -MISSILE_SECONDS ? between(WAITING, 1, 1 + age(launch.end) / MISSILE_SECONDS) : leaving;
  };
  const notes = step ? [] : take.shots.map((shot) => ({ ...shot, origin: film.placeOf(shot.origin), aim: film.placeOf(shot.aim) }));
  return completed({ film, seq, aircraft, age, flown, isFilm: false, notes });
}

const attitudeOf = ({ heading, pitch, bank }) => ({ heading: heading * RADIANS, pitch: pitch * RADIANS, bank: bank * RADIANS });

function previous(film, seq) {
  return film.takes.get(seq).restores ?? seq - 1;
}

function completed(scene) {
  const { film, aircraft, age } = scene;
  makeRoom(aircraft);
  scene.departed = [...film.tracks.values()].filter(({ loss }) => loss && age(loss) >= 0).map((track) => departure(scene, track));
  // Returns where an aircraft is drawn, whether it is flying or falling.
  scene.poseOf = (track) => aircraft.find((each) => each.track === track) ?? scene.departed.find((each) => each.track === track);
  return scene;
}

// Aircraft that share a hex are drawn side by side within it. Each keeps its true `place`, and is drawn `at` a point beside it.
function makeRoom(aircraft) {
  for (const each of aircraft) each.at = each.place;
  aircraft.forEach((one, index) => {
    for (const other of aircraft.slice(index + 1)) {
      const push = 0.42 * eased(Math.max(0, 1 - distance(one.place, other.place) / ELBOW_ROOM));
      const abeam = wayOf(one.heading + Math.PI / 2);
      [one.at, other.at] = [plus(one.at, abeam, push), plus(other.at, abeam, -push)];
    }
  });
}

// An aircraft that leaves flies on and fades. One that is shot down slows, drops its nose and rolls. `pathAt` gives its place at any age.
function departure({ film, age, isFilm }, track) {
  const { loss } = track;
  const time = isFilm ? loss.time : track.last.time;
  const [start, attitude, seconds] = [track.placeAt(time), track.attitudeAt(time), age(loss)];
  const [way, speed] = [wayOf(attitude.heading, attitude.pitch), track.speed / film.secondsInTurn];
  const falling = (after) => plus(plus(start, way, 1.3 * speed * (1 - Math.exp(-after / 1.3))), [0, 0, -0.33], after * after);
  const pathAt = loss.downed ? falling : (after) => plus(start, way, speed * after);
  const life = loss.downed ? FALL_SECONDS : LEAVING_SECONDS;
  const after = Math.min(seconds, life);
  const tumble = loss.downed ? { pitch: between(attitude.pitch, -1.2, eased(after / life)), bank: attitude.bank + 1.1 * after * after } : {};
  const [place, opacity] = [pathAt(after), clamp((life - seconds) / (loss.downed ? 0.8 : life), 0, 1)];
  return { ...track.piece, ...attitude, ...tumble, track, time, place, at: place, opacity, seconds, after, pathAt, downed: loss.downed, flame: loss.downed };
}
