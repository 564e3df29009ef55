// The table under a report. It steps from note to note, and brings the board to each note's moment, marks and camera.

import { Animator } from "../animation.js";
import { ask, element } from "../asking.js";
import { Board } from "../board.js";
import { isTyping } from "../keys.js";
import { wireOverlays } from "../overlays.js";
import { Panel } from "../panel.js";
import { Reel } from "../reel.js";
import { wireReplay } from "../replay.js";
import { Sketch } from "../sketch.js";
import { Story } from "../story.js";
import { Timeline } from "../timeline.js";
import { wireViews } from "../views.js";
import { wireWhatIf } from "../what_if.js";

const NEAR_ROWS = 12; // One move of Spitfire can take about this many.
const PIN_PIXELS = 20; // A pin that is closer than this to the one before it shrinks to a dot.

export class Tour extends EventTarget {
  notes = JSON.parse(document.getElementById("notes").textContent);
  note = null;
  dashed = null; // The variation that is drawn: its `id`, and the row at which it is drawn.
  keepsView = false; // The reader has chosen the plan or the 3D view, so no note changes that.
  #tracks = new Map();
  #visit = 0;
  #isHeld = false;

  constructor() {
    super();
    const table = document.getElementById("table");
    const [url, board] = [`${table.dataset.report}/game`, new Board(table)];
    const [animator, reel, panel] = [new Animator(board), new Reel(url), new Panel(board, () => true)];
    const timeline = new Timeline({ url, shown: Number(table.dataset.shown), latest: Number(table.dataset.seq), board, animator });
    Object.assign(this, { table, board, reel, panel, timeline, url: table.dataset.report, sketch: new Sketch(timeline, reel) });
    wireReplay(table, timeline, animator);
    wireOverlays(table, timeline);
    new Story(table, timeline, reel);
    this.chooseView = wireViews(table, timeline, reel, panel);
    this.openBoard = wireWhatIf(timeline, reel, panel);
    [this.chapters, this.pins] = [table.querySelector(".chapters div"), element("div", { className: "pins" })];
    document.getElementById("plot").after(this.pins);
    this.#listen();
  }

  get isAtNote() {
    return this.timeline.shown === this.note?.seq;
  }

  // Lists the notes as chapters, and as pins under the scrubber. A chapter with `news` is marked.
  list(news = () => false) {
    const button = (note, ...children) => {
      const made = element("button", { type: "button", className: news(note) ? "new" : "", title: note.heading || note.when }, ...children);
      Object.assign(made.dataset, { note: "go", key: note.key });
      return made;
    };
    const nameOf = (note) => note.heading || note.when;
    const chapters = this.notes.map((note, index) => button(note, element("b", {}, index + 1), " ", element("span", {}, nameOf(note))));
    const pins = this.notes.map((note, index) => Object.assign(button(note, index + 1), { tabIndex: -1 }));
    let taken = -Infinity;
    pins.forEach((pin, index) => {
      const share = this.notes[index].seq / Math.max(1, this.timeline.latest);
      const across = share * this.pins.clientWidth;
      pin.style.left = `${100 * share}%`;
      if (!pin.classList.toggle("crowded", across - taken < PIN_PIXELS)) taken = across;
    });
    this.chapters.replaceChildren(...chapters);
    this.pins.replaceChildren(...pins);
    this.pins.setAttribute("aria-hidden", "true");
    this.#mark();
  }

  // Makes a note the one that is read, and leaves the board alone.
  select(note) {
    this.note = note;
    this.dashOwn();
    this.#mark();
    this.dispatchEvent(new Event("note"));
  }

  // Chooses the note's own variation. It is drawn at the note's moment if it begins there or just before, and otherwise where it begins.
  dashOwn() {
    const { key, seq, variation } = this.note;
    const isNear = variation && variation.start <= seq && seq - variation.start <= NEAR_ROWS;
    this.dashed = variation && { id: `note-${key}`, seq: isNear ? seq : variation.start };
  }

  // Selects a note, and shows its moment through its camera.
  async show(note) {
    const { timeline, board } = this;
    const [visit, { camera }] = [++this.#visit, note];
    this.select(note);
    if (timeline.shown !== note.seq || timeline.playing || timeline.sky) timeline.seek(note.seq);
    await timeline.idle();
    if (visit !== this.#visit) return;
    await this.draw();
    if (!this.keepsView) await this.chooseView(camera?.view ?? "plan", { remember: false });
    if (visit !== this.#visit) return;
    if (timeline.sky) timeline.sky.vantage = camera?.view === "3d" ? camera : { mode: "director", zoom: 1 };
    else if (camera?.view !== "plan") board.camera.follow();
    else this.hold({ x: camera.x, y: camera.y, scale: Math.min(board.camera.width / camera.width, board.camera.height / camera.height) });
  }

  // Fixes the plan's camera until the board leaves the note's moment.
  hold(view) {
    this.board.camera.takeOver(view);
    this.#isHeld = true;
  }

  // Draws the note's marks and the chosen variation, each only at its own moment.
  async draw(marks = this.note?.marks) {
    const { timeline, dashed } = this;
    if (timeline.supposed) return;
    const tracks = dashed?.seq === timeline.shown && (await this.#tracksOf(dashed.id));
    if (dashed !== this.dashed || timeline.supposed) return;
    await this.sketch.show({ marks: this.isAtNote ? marks : [], lines: tracks && dashed.seq === timeline.shown ? [{ label: "Variation", tracks }] : [] });
    this.board.reframe();
    this.dispatchEvent(new Event("drawn"));
  }

  forgetVariations() {
    this.#tracks.clear();
  }

  #tracksOf(id) {
    const failed = (error) => (this.#tracks.delete(id), this.panel.refuse({ detail: `The variation could not be drawn. ${error.message}` }));
    if (!this.#tracks.has(id)) this.#tracks.set(id, ask(`${this.timeline.url}/plans/line?line=${id}`).then(({ tracks }) => tracks, failed));
    return this.#tracks.get(id);
  }

  #listen() {
    const { table, timeline } = this;
    const step = (by) => {
      const note = this.notes[this.notes.indexOf(this.note) + by];
      if (note) this.show(note);
    };
    const go = (key) => this.show(this.notes.find((each) => each.key === key));
    const commands = { back: () => step(-1), forward: () => step(1), show: () => this.show(this.note), go };
    table.addEventListener("click", ({ target }) => {
      const { note, key } = target.closest("[data-note]")?.dataset ?? {};
      commands[note]?.(key);
    });
    document.addEventListener("keydown", (event) => {
      if (!isTyping(event) && !timeline.supposed) commands[{ "[": "back", "]": "forward" }[event.key]]?.();
    });
    timeline.addEventListener("shown", () => {
      if (this.#isHeld && !this.isAtNote) this.board.camera.follow();
      this.#isHeld &&= this.isAtNote;
      this.draw();
    });
    table.addEventListener("sandbox", () => this.sketch.show());
  }

  #mark() {
    const index = this.notes.indexOf(this.note);
    for (const each of [...this.chapters.children, ...this.pins.children]) each.setAttribute("aria-current", each.dataset.key === this.note?.key);
    this.table.querySelector("[data-note=back]").setAttribute("aria-disabled", index <= 0);
    this.table.querySelector("[data-note=forward]").setAttribute("aria-disabled", index === this.notes.length - 1);
    const chapter = this.chapters.children[index];
    if (chapter) this.chapters.scrollLeft = chapter.offsetLeft - (this.chapters.clientWidth - chapter.offsetWidth) / 2;
  }
}
