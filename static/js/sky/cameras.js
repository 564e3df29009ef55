// Where the camera stands. It shows the whole fight, chases one aircraft, or lets a director follow the action.
// A visitor can orbit and zoom any of these, and the camera still follows its subject.

import { between, clamp } from "../tween.js";
import { focalOf, framing } from "./lens.js";
import { distance, headingOf, minus, mixed, plus, turnBetween, wayOf } from "./vectors.js";

export const FIGHT = "fight";
export const DIRECTOR = "director";

const CLEARANCE = 2.4; // The ground is drawn at most this far below the lowest aircraft.
const NEAREST = 5.2;
const FAR_APART = 13; // The director shows enemies who are further apart than this one side at a time.
const COMPANY = 5.5;
const SCENE_SECONDS = 6;

export class Camera {
  mode = FIGHT; // One of the two modes above, or the ID of the aircraft to chase.
  view = null;
  reach = []; // Places that are to be in view as well as the aircraft.
  #turned = null; // The yaw and tilt that the visitor has chosen. In a chase, the yaw is counted from the aircraft's heading.
  #zoom = 1;
  #pair = null;
  #subject = "";

  get isHeld() {
    return Boolean(this.#turned) || this.#zoom !== 1;
  }

  // The mode, the zoom and any angles that the visitor has chosen.
  get vantage() {
    return { mode: this.mode, zoom: this.#zoom, ...this.#turned };
  }

  set vantage({ mode, zoom, yaw = null, tilt }) {
    [this.mode, this.#zoom, this.#turned] = [mode, zoom, yaw === null ? null : { yaw, tilt }];
  }

  follow() {
    [this.#turned, this.#zoom] = [null, 1];
  }

  orbit(yaw, tilt) {
    if (!this.view) return;
    const from = this.#turned ?? { yaw: this.view.yaw - this.view.heading, tilt: this.view.tilt };
    this.#turned = { yaw: from.yaw + yaw, tilt: clamp(from.tilt + tilt, -0.1, 1.3) };
    Object.assign(this.view, { yaw: this.view.yaw + yaw, tilt: this.#turned.tilt });
  }

  zoomBy(factor) {
    this.#zoom = clamp(this.#zoom * factor, 0.25, 6);
  }

  // Moves towards the view that suits the scene, and returns "still", "moving" or "cut". Infinite `seconds` go straight there.
  update(scene, choices, frame, seconds) {
    const goal = this.#goal(scene, choices, frame);
    const [{ view }, isNewSubject] = [this, goal.subject !== this.#subject];
    this.#subject = goal.subject;
    const isCut = view && isNewSubject && scene.isFilm && distance(view.target, goal.target) > 1.1 * view.range;
    if (!view || isCut || seconds === Infinity) {
      this.view = goal;
      return isCut ? "cut" : "still";
    }
    const closing = (lag) => 1 - Math.exp(-seconds / lag);
    const [turn, lag] = [turnBetween(view.yaw, goal.yaw), scene.isFilm ? 0.55 : 0.2];
    // The target is carried along with its subject, so that easing never leaves a fast aircraft behind.
    const carried = scene.isFilm && !isNewSubject && distance(goal.anchor, view.anchor) < 1 ? plus(view.target, minus(goal.anchor, view.anchor)) : view.target;
    this.view = {
      ...goal,
      target: mixed(carried, goal.target, closing(lag)),
      yaw: view.yaw + clamp(turn * closing(goal.swing ? 1.2 : 0.3), -(goal.swing ?? 9) * seconds, (goal.swing ?? 9) * seconds),
      tilt: between(view.tilt, goal.tilt, closing(lag)),
      range: between(view.range, goal.range, closing(goal.range > view.range || this.isHeld ? Math.min(lag, 0.35) : 2 * lag)),
      floor: between(view.floor, goal.floor, closing(2 * lag)),
    };
    const gaps = [distance(view.target, goal.target), view.range - goal.range, view.floor - goal.floor].map((gap) => gap / goal.range);
    return [...gaps, turn, view.tilt - goal.tilt].some((gap) => Math.abs(gap) > 0.004) ? "moving" : "still";
  }

  #goal(scene, choices, frame) {
    const heights = [...scene.aircraft, ...(choices?.cells ?? [])].map(({ place }) => place[2]);
    const floor = heights.length ? Math.max(-1, Math.min(...heights) - CLEARANCE) : (this.view?.floor ?? 0);
    const chased = [...scene.aircraft, ...scene.departed.filter(({ opacity }) => opacity)].find(({ id }) => id === this.mode);
    const shot = chased ? chase(chased) : choices ? decision(scene, choices, frame) : this.mode === FIGHT ? wholeFight(scene) : this.#direct(scene);
    const { cast, heading = 0, reach = [] } = shot;
    const yaw = this.#turned ? heading + this.#turned.yaw : shot.yaw;
    const tilt = this.#turned?.tilt ?? (shot.horizon * frame.height) / focalOf(frame);
    const shadows = choices ? [] : cast.map(({ at }) => [at[0], at[1], Math.max(floor, at[2] - 3.4)]);
    const places = [...cast.map(({ at }) => at), ...reach, ...this.reach, ...shadows];
    if (!places.length) places.push(this.view?.target ?? [0, 0, 2]);
    const framed = shot.framed ?? framing(places, shot.swing ? (this.view?.yaw ?? yaw) : yaw, tilt, frame, NEAREST);
    const anchor = cast.reduce((sum, { at }) => plus(sum, at, 1 / cast.length), [0, 0, 0]);
    // Zooming in closes on the first aircraft of the cast, since the middle of a fight is often empty sky.
    const target = cast.length && this.#zoom > 1 ? mixed(cast[0].at, framed.target, 1 / this.#zoom) : framed.target;
    const range = Math.max(2.2, framed.range / this.#zoom);
    const swing = this.#turned || !scene.isFilm ? undefined : shot.swing;
    const subject = cast.map(({ id }) => id).join();
    return { target, range, yaw, tilt: Math.max(tilt, (floor + 1.8 - target[2]) / range), floor, heading, anchor, swing, subject };
  }

  #direct(scene) {
    const shot = scene.film.events.find((event) => isWorthWatching(scene, event));
    const pair = shot ? [shot.track, shot.target ?? shot.track].map(scene.poseOf) : this.#closestPair(scene);
    if (!pair) return wholeFight(scene);
    const [first, second] = pair;
    const [line, now] = [headingOf(minus(second.at, first.at)), this.view?.yaw ?? 0];
    const around = (centre, pair) => [...new Set([...pair, ...scene.aircraft.filter(({ at }) => distance(at, centre) < COMPANY)])];
    if (!shot && distance(first.at, second.at) > FAR_APART) {
      if (!scene.isFilm) return { ...wholeFight(scene), yaw: now };
      const lead = pair[Math.floor((first.time * scene.film.secondsInTurn) / SCENE_SECONDS) % 2];
      return { cast: around(lead.at, [lead]), yaw: line + (lead === first ? 0.45 : Math.PI + 0.45), horizon: 0.42, swing: 0.5 };
    }
    // A shot is seen from behind the firer's shoulder, and any other pair from whichever quarter is nearest.
    const angles = first === second ? [now] : (shot ? [-0.95, 0.95] : [-2.1, -1.05, 1.05, 2.1]).map((angle) => line + angle);
    const yaw = angles.reduce((a, b) => (Math.abs(turnBetween(now, a)) < Math.abs(turnBetween(now, b)) ? a : b));
    const cast = around(mixed(first.at, second.at, 0.5), pair);
    return { cast, yaw: scene.isFilm || shot ? yaw : now, horizon: horizonFor(cast), swing: scene.isFilm ? (shot ? 0.45 : 0.2) : undefined };
  }

  // Returns the two enemies who are closest. It keeps to the last pair unless another is much closer, or one of them is moving alone.
  #closestPair({ aircraft }) {
    const [blues, reds] = [0, 1].map((side) => aircraft.filter((each) => each.side === side));
    const pairs = blues.flatMap((blue) => reds.map((red) => [blue, red]));
    const name = (pair) => pair.map(({ id }) => id).join();
    const cost = (pair) => (distance(pair[0].at, pair[1].at) + 2) * (name(pair) === this.#pair ? 0.65 : 1);
    const best = pairs.length ? pairs.reduce((a, b) => (cost(b) < cost(a) ? b : a)) : null;
    this.#pair = best && name(best);
    return best;
  }
}

function isWorthWatching({ age, poseOf, isFilm }, event) {
  const { kind, track, target, end, downed } = event;
  const isInFlight = age(event) > -1.5 && (end ? age(end) < 1 : age(event) < 3) && (isFilm || age(event) < 3);
  const isOn = kind === "launch" ? isInFlight : age(event) > -2.6 && age(event) < 1.2;
  const isFall = downed && age(event) >= 0 && age(event) < 2.4;
  return (target ? isOn : isFall) && poseOf(track) && poseOf(target ?? track);
}

// Aircraft at one height would hide each other, so the camera looks down on them more steeply.
function horizonFor(cast) {
  const heights = cast.map(({ at }) => at[2]);
  return between(0.63, 0.5, clamp((Math.max(...heights) - Math.min(...heights)) / 2, 0, 1));
}

function wholeFight({ aircraft, departed }) {
  const cast = [...aircraft, ...departed.filter(({ downed, opacity }) => (downed && opacity) || !aircraft.length)];
  return { cast: cast.sort((a, b) => Boolean(b.active) - Boolean(a.active)), yaw: -0.3, horizon: horizonFor(cast) };
}

function chase(aircraft) {
  const { heading, at } = aircraft;
  const framed = { target: plus(plus(at, wayOf(heading), 0.8), [0, 0, 0.1]), range: 4.4 };
  return { cast: [aircraft], heading, yaw: heading + 0.2, horizon: 0.36, framed, swing: 2.4 };
}

// A player who is choosing looks down more steeply, so that the destinations open out. A phone gives up its horizon and the wingmen for that.
function decision({ aircraft }, { mover, cells, rings }, frame) {
  const own = aircraft.filter(({ id }) => id === mover);
  const bold = cells.filter(({ isFaint }) => !isFaint);
  const reach = [...(bold.length > 8 && cells.length > 40 ? bold : cells).flatMap(({ corners }) => corners), ...rings.map(({ place }) => place)];
  const isNarrow = frame.width < 420;
  const others = aircraft.filter(({ side }) => !isNarrow || side !== own[0]?.side);
  const near = others.filter(({ at }) => [...own, ...cells].some(({ place }) => distance(at, place) < (cells.length > 12 ? 2 : 4.5)));
  const horizon = isNarrow ? 1.15 : 0.68;
  return own.length || reach.length ? { cast: [...new Set([...own, ...near])], reach, yaw: 0, horizon } : wholeFight({ aircraft, departed: [] });
}
