// Writing a report: one note at a time, beside the board. Every change saves itself.

import { newKey } from "../autosave.js";
import { confirmed } from "../site.js";
import { Pen } from "./pen.js";
import { Saving } from "./saving.js";
import { Tour } from "./tour.js";

const HOW = { arrow: "Drag on the map, or tap the arrow’s two ends.", ring: "Tap the map where the ring goes.", cross: "Tap the map where the cross goes." };

const tour = new Tour();
const { timeline, board, reel } = tour;
const form = document.getElementById("note");
const { heading, text } = form.elements;
const find = (name) => form.querySelector(`[data-edit=${name}]`);
const saving = new Saving(tour, () => {
  tour.dashOwn();
  list();
  tour.draw();
});
const pen = new Pen(board.camera, {
  trace: (mark) => tour.sketch.show({ marks: [...tour.note.marks, mark] }),
  draw(mark) {
    take(null);
    change({ marks: [...tour.note.marks, mark] });
  },
});

const whenAt = (seq) => reel.takes[seq]?.progress ?? tour.table.querySelector(".progress").textContent;
const isBlank = (note) => !(note.version || note.isTouched);

function list() {
  tour.notes.sort((a, b) => a.seq - b.seq);
  tour.list();
  tell();
}

function change(changes) {
  saving.touch(Object.assign(tour.note, changes, { isTouched: true }));
  list();
  if (!("text" in changes)) tour.draw();
}

function take(tool) {
  pen.take(tool);
  tell();
}

function tell() {
  const { note } = tour;
  if (!note) return;
  form.querySelector(".pinned i").textContent = tour.notes.indexOf(note) + 1;
  find("show").textContent = `Pinned to ${note.when}`;
  form.querySelector(".elsewhere").hidden = tour.isAtNote;
  form.querySelector(".computed").hidden = note.origin === "author";
  for (const button of form.querySelectorAll("[data-tool]")) {
    button.setAttribute("aria-pressed", button.dataset.tool === pen.tool);
    button.disabled = note.marks.length >= form.dataset.mostMarks;
  }
  find("erase").disabled = !note.marks.length;
  find("camera").textContent = note.camera ? "Keep this view instead" : "Keep this view";
  find("variation").textContent = note.variation ? "Change it" : "Add one";
  [find("no-camera").hidden, find("no-variation").hidden] = [!note.camera, !note.variation];
  form.querySelector(".attached").textContent = note.variation ? `${note.variation.from}: ${note.variation.title}` : "";
  document.getElementById("how").textContent = HOW[pen.tool] ?? "";
}

const commands = {
  show: () => tour.show(tour.note),
  add() {
    const seq = timeline.shown;
    const note = { key: newKey(), version: 0, seq, when: whenAt(seq), heading: "", text: "", marks: [], camera: null, variation: null, origin: "author" };
    tour.notes = [...tour.notes.filter((each) => !isBlank(each)), note];
    tour.select(note);
    list();
    tour.draw();
  },
  move: () => change({ seq: timeline.shown, when: whenAt(timeline.shown) }),
  erase: () => change({ marks: tour.note.marks.slice(0, -1) }),
  camera() {
    const [{ x, y }, { width, height }] = [board.camera.view, board.camera.box];
    const plan = Object.fromEntries(Object.entries({ x, y, width, height }).map(([name, units]) => [name, Math.round(units)]));
    change({ camera: timeline.sky ? { view: "3d", ...timeline.sky.vantage } : { view: "plan", ...plan } });
  },
  "no-camera": () => change({ camera: null }),
  variation() {
    const { note } = tour;
    const takeLine = ({ id }) => {
      change({ line: id });
      return saving.autosave.flush().then(() => tour.show(note));
    };
    tour.openBoard({ variation: note.variation && `note-${note.key}`, attach: { label: "Add to the note", take: takeLine } });
  },
  "no-variation": () => change({ line: "" }),
  async delete() {
    const { note } = tour;
    if ((note.text || note.heading || note.variation) && !(await confirmed("Delete this note? Any replies to it stay.", "Delete"))) return;
    const index = tour.notes.indexOf(note);
    tour.notes.splice(index, 1);
    if (!isBlank(note)) saving.remove(note);
    if (!tour.notes.length) return commands.add();
    tour.show(tour.notes[Math.max(0, index - 1)]);
    return list();
  },
};

tour.table.querySelector("#report").addEventListener("click", async ({ target }) => {
  const { edit, tool } = target.dataset;
  if (edit) commands[edit]();
  if (edit === "add") heading.focus();
  if (!tool) return;
  take(tool === pen.tool ? null : tool);
  if (!tour.isAtNote) timeline.seek(tour.note.seq);
  await tour.chooseView("plan", { remember: false });
  // The map must not slide away while it is being drawn on.
  tour.hold(board.camera.view);
  board.camera.map.focus({ preventScroll: true });
});
tour.table.addEventListener("sandbox", () => take(null));
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => change({ heading: heading.value, text: text.value }));
tour.addEventListener("note", () => {
  [heading.value, text.value] = [tour.note.heading, tour.note.text];
  take(null);
});
tour.addEventListener("drawn", () => {
  // A note with nothing in it yet goes wherever the board does.
  if (isBlank(tour.note) && !tour.isAtNote) Object.assign(tour.note, { seq: timeline.shown, when: whenAt(timeline.shown) }) && list();
  tell();
});
for (const link of document.querySelectorAll(".leaves")) {
  link.addEventListener("click", async (event) => {
    if (saving.autosave.isSaved) return;
    event.preventDefault();
    if (await saving.autosave.flush()) location.assign(link.href);
    else saving.explain();
  });
}

// The form is shown only now, since whatever was typed before this script ran would be overwritten.
form.hidden = false;
tour.notes = saving.recovered(tour.notes).sort((a, b) => a.seq - b.seq);
if (tour.notes.length) tour.show(tour.notes[0]);
else commands.add();
list();
