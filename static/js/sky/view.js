// The table's 3D view. It joins a theatre to the timeline, to the decision in the panel, and to its own buttons.

import { steerBy } from "../gestures.js";
import { DIRECTOR, FIGHT } from "./cameras.js";
import { choiceAt, readChoices } from "./choices.js";
import { Film } from "./film.js";
import { saveClip, savePicture, videoType } from "./keepsakes.js";
import { Painter } from "./painter.js";
import { FALL_SECONDS } from "./scenes.js";
import { Theatre } from "./theatre.js";

const CLIP_SECONDS = 14;
const TAP_PIXELS = 6;

export class SkyView {
  #film = null;
  #filmed = "";

  static async open(table, timeline, reel) {
    return new SkyView(table, timeline, reel, await Painter.of(reel.setting));
  }

  constructor(table, timeline, reel, painter) {
    Object.assign(this, { table, timeline, reel, painter, isForSpectator: table.matches(".watching, .stream") });
    [this.canvas, this.cameras, this.note] = ["sky", "sky-camera", "sky-note"].map((id) => document.getElementById(id));
    this.theatre = new Theatre(this.canvas, painter, (width, height) => this.#layout(width, height));
    this.cameras.value = this.theatre.camera.mode = this.isForSpectator ? DIRECTOR : FIGHT;
    this.theatre.addEventListener("error", ({ error }) => timeline.dispatchEvent(new ErrorEvent("sky-failed", { error })));
    timeline.addEventListener("sketch", () => {
      this.theatre.sketch = timeline.sketch;
      this.theatre.wake();
    });
    this.#wireCamera();
    this.#wireChoices();
    this.#wireSaving();
  }

  // Shows the position at a row. The promise rejects if the row's takes or meshes cannot be fetched.
  async show(seq) {
    const film = await this.#filmThrough(seq);
    if (seq !== this.timeline.row) return;
    this.theatre.sketch = this.timeline.sketch;
    this.theatre.showRow(film, seq);
    this.#offer();
  }

  // Plays the rows that follow row `after`, up to the `last`.
  async step(after, last, isOver) {
    for (let seq = after + 1; seq <= last && !isOver(); seq++) {
      const film = await this.#filmThrough(seq);
      [this.theatre.pace, this.theatre.choices] = [this.timeline.animator.pace, null];
      await this.theatre.playRow(film, seq, isOver);
    }
  }

  // Runs the film on from the row in view, and calls `reach` with each row whose moves are complete.
  // Resolves with whether it `hasRun` at all, and with the row at its `end` unless `isOver` stopped it.
  async run(isOver, reach) {
    const { theatre, timeline } = this;
    const last = timeline.latest;
    await this.reel.need(0, last);
    const film = await this.#filmThrough(last);
    const first = [...film.takes.keys()].findLast((seq) => seq <= timeline.shown);
    const [from, to] = [theatre.time ?? film.timeAt(first), this.#endOf(film, last)];
    if (!this.#isFinal(last) && (to - from < 1 || film.rowAt(to).seq <= timeline.shown)) return { hasRun: false };
    const listening = new AbortController();
    const follow = () => {
      const { seq, exact } = film.rowAt(theatre.time);
      theatre.pace = timeline.animator.pace;
      timeline.dispatchEvent(new CustomEvent("playhead", { detail: exact }));
      if (seq < last) reach(seq);
    };
    theatre.addEventListener("time", follow, { signal: listening.signal });
    theatre.choices = null;
    const hasEnded = !isOver() && (await theatre.run(film, Math.min(from, to), to, isOver));
    listening.abort();
    return { hasRun: true, end: hasEnded ? (this.#isFinal(last) ? last : film.rowAt(to).seq) : undefined };
  }

  close() {
    this.theatre.halt();
    this.theatre.time = null;
  }

  // The camera as a report's note keeps it.
  get vantage() {
    return this.theatre.camera.vantage;
  }

  set vantage(vantage) {
    const { camera } = this.theatre;
    camera.vantage = vantage;
    this.cameras.value = camera.mode;
    this.table.querySelector("[data-steer=follow]").hidden = !camera.isHeld;
    this.theatre.wake();
  }

  #isFinal(seq) {
    return this.table.dataset.status === "finished" && seq === this.timeline.latest;
  }

  // The film of a live game stops at the last turn that everyone has flown.
  #endOf(film, seq) {
    return this.#isFinal(seq) ? film.finale : film.timeAt(seq);
  }

  // Returns a film that holds this row. That is the film of the whole game, unless the row is supposed or an undo has taken it back.
  async #filmThrough(seq) {
    const { reel } = this;
    const { supposed } = this.timeline;
    await reel.needUpTo(supposed?.start ?? seq);
    const whole = reel.leadingTo(reel.takes.length - 1);
    const takes = supposed ? [...reel.leadingTo(supposed.start), ...supposed.takes] : whole.includes(reel.takes[seq]) ? whole : reel.leadingTo(seq);
    const wanted = supposed ?? `${takes[0].seq} ${takes.at(-1).seq}`;
    if (wanted !== this.#filmed) [this.#film, this.#filmed] = [new Film(takes, reel.setting.stage), wanted];
    const film = this.#film;
    await this.painter.cast(film);
    const chases = this.cameras.querySelector("optgroup");
    const listed = [...chases.children].map(({ value }) => value);
    chases.append(...[...film.tracks].filter(([id]) => !listed.includes(id)).map(([id, { piece }]) => new Option(piece.name, id)));
    return film;
  }

  #layout(width, height) {
    const origin = this.canvas.getBoundingClientRect();
    const boxes = [...this.table.querySelectorAll(".map-buttons, #sky-note")].map((each) => each.getBoundingClientRect()).filter((box) => box.width);
    const taken = boxes.map((box) => ({ x: box.x + box.width / 2 - origin.x, y: box.y + box.height / 2 - origin.y, width: box.width, height: box.height }));
    const [side, top, bottom] = [Math.min(110, 0.11 * width), Math.max(62, 0.17 * height), 0.11 * height];
    return { taken, frame: { x: width / 2, y: (top + height - bottom) / 2, width: width - 2 * side, height: Math.max(60, height - top - bottom) } };
  }

  #wireCamera() {
    const { theatre, table } = this;
    const { camera } = theatre;
    const reset = table.querySelector("[data-steer=follow]");
    const then = (act) => (...figures) => {
      act(...figures);
      reset.hidden = !camera.isHeld;
      theatre.wake();
    };
    const controls = {
      panBy: then((across, down) => camera.orbit(across / 170, down / 320)),
      zoomBy: then((factor) => camera.zoomBy(factor)),
      follow: then(() => camera.follow()),
    };
    const commands = steerBy(this.canvas, controls);
    for (const button of table.querySelectorAll("[data-steer]")) button.addEventListener("click", commands[button.dataset.steer]);
    this.cameras.addEventListener("change", () => {
      camera.mode = this.cameras.value;
      controls.follow();
    });
    const resizing = new ResizeObserver(() => theatre.measure());
    for (const each of [this.note, table.querySelector(".map-buttons")]) resizing.observe(each);
    const { step, feet, estimates } = this.reel.setting.stage;
    const tick = feet ? `${Math.round(step / 0.3048).toLocaleString("en-GB")} ft` : `${step} m`;
    this.note.querySelector("summary span").textContent = `one tick on a stalk = ${tick}`;
    this.note.querySelector("[data-estimates]").textContent = estimates;
  }

  #wireChoices() {
    const { canvas, theatre, table } = this;
    const at = ({ offsetX: x, offsetY: y }) => theatre.choices && theatre.lens && choiceAt(theatre.lens, theatre.choices, { x, y });
    let pressed = null;
    canvas.addEventListener("pointerdown", (event) => (pressed = event));
    canvas.addEventListener("click", (event) => {
      if (Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > TAP_PIXELS) return;
      at(event)?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    });
    canvas.addEventListener("pointermove", (event) => {
      const element = !event.buttons && at(event);
      canvas.classList.toggle("pointing", Boolean(element));
      if (!element) return;
      event.stopPropagation();
      element.dispatchEvent(new PointerEvent("pointermove", { bubbles: true, pointerType: event.pointerType }));
    });
    table.addEventListener("preview", () => this.#offer());
    this.timeline.addEventListener("change", () => this.#offer());
  }

  #offer() {
    const { theatre, timeline } = this;
    if (timeline.sky !== this || !theatre.scene) return;
    const isDeciding = (timeline.supposed || timeline.settled) && theatre.time === null && theatre.scene.seq === timeline.row;
    const choices = isDeciding ? readChoices(timeline.board.camera.map, timeline.board.mover, theatre.scene, theatre.plan) : null;
    if (choices || theatre.choices) theatre.wake();
    theatre.choices = choices;
  }

  #wireSaving() {
    const { theatre, table } = this;
    const [menu, recording] = [document.getElementById("sky-save"), document.getElementById("sky-recording")];
    const title = table.querySelector("h1").textContent;
    const name = () => `${table.dataset.file}-${theatre.scene.seq}`;
    const caption = () => `Jet Duel · ${title} · ${theatre.scene.film.takes.get(theatre.scene.seq).progress}`;
    const commands = { picture: () => savePicture(theatre, name(), caption()), clip: () => this.#record(name(), caption, recording) };
    menu.querySelector("[data-save=clip]").hidden = !videoType() || !this.canvas.captureStream;
    menu.addEventListener("click", ({ target }) => {
      if (!target.closest("button, a")) return;
      menu.open = false;
      commands[target.closest("[data-save]")?.dataset.save]?.().catch((error) => this.timeline.dispatchEvent(new ErrorEvent("error", { error })));
    });
    this.canvas.addEventListener("pointerdown", () => (menu.open = false));
    recording.addEventListener("click", () => theatre.halt());
  }

  // A clip ends at the moment in view, so that a player can save what has just happened. Near the start of a game it begins there.
  async #record(name, caption, recording) {
    const { theatre, timeline } = this;
    if (timeline.playing) timeline.pause();
    await this.reel.need(0, timeline.latest);
    const film = await this.#filmThrough(timeline.shown);
    const [turns, shown, last] = [CLIP_SECONDS / film.secondsInTurn, timeline.shown, [...film.takes.keys()].at(-1)];
    const now = theatre.time ?? Math.max(film.timeAt(shown), ...film.events.filter(({ row }) => row === shown).map(({ time }) => time));
    const end = Math.min(this.#endOf(film, last), Math.max(now + FALL_SECONDS / film.secondsInTurn, film.start + turns));
    if (end <= film.start) throw new Error("There is no clip to save until every aircraft has moved.");
    [theatre.pace, theatre.choices, recording.hidden] = [1, null, false];
    try {
      await timeline.holdFor(saveClip(theatre, name, caption, () => theatre.run(film, Math.max(film.start, end - turns), end, () => false)));
    } finally {
      recording.hidden = true;
    }
    if (!timeline.playing) await this.show(timeline.shown);
  }
}
