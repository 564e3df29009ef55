// The scrubber tells the game's story: a graph of the chance of winning, with a mark for each shot and each lapse.

import { clamp } from "./tween.js";

const SNAP_PIXELS = 7;
const REST_MS = 3000; // While a game is live, the story catches up at most this often.

export class Story {
  #marks = [];
  #resting = false;

  constructor(table, timeline, reel) {
    Object.assign(this, { table, timeline, reel });
    [this.plot, this.scrubber, this.caption] = ["plot", "scrubber", "story-caption"].map((id) => document.getElementById(id));
    this.#listen();
    reel.addEventListener("change", () => this.#draw());
    timeline.addEventListener("change", () => this.#follow());
    timeline.addEventListener("playhead", ({ detail }) => this.#movePlayhead(detail));
    // A bar that is not displayed has no size, and fetches nothing until it has one.
    new ResizeObserver(() => this.#follow()).observe(this.plot);
    document.addEventListener("visibilitychange", () => this.#follow());
  }

  #listen() {
    const { plot, scrubber } = this;
    const rowAt = ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      const [rows, row] = [this.timeline.latest, (this.timeline.latest * (clientX - left)) / width];
      const cost = (mark) => (Math.abs(mark.seq - row) * width) / rows + (mark.look === "lapse" ? 3 : 0);
      const [nearest] = this.#marks.filter((mark) => cost(mark) < SNAP_PIXELS).sort((a, b) => cost(a) - cost(b));
      return nearest?.seq ?? clamp(Math.round(row), 0, rows);
    };
    const scrub = (event) => {
      const row = rowAt(event);
      if (!plot.hasPointerCapture(event.pointerId)) return this.#tell(row);
      if (row === scrubber.valueAsNumber && event.type === "pointermove") return;
      scrubber.value = row;
      scrubber.dispatchEvent(new Event("input"));
    };
    plot.addEventListener("pointerdown", (event) => {
      plot.setPointerCapture(event.pointerId);
      scrub(event);
    });
    plot.addEventListener("pointermove", scrub);
    plot.addEventListener("pointerleave", () => this.#tell(this.timeline.shown));
    scrubber.addEventListener("input", () => this.#movePlayhead(scrubber.valueAsNumber));
  }

  #follow() {
    const { timeline, reel } = this;
    if (!timeline.isFilming) this.#movePlayhead(this.scrubber.valueAsNumber);
    this.#tell(timeline.shown);
    this.scrubber.ariaValueText = [`Move ${timeline.shown} of ${timeline.latest}`, ...this.#wordsAt(timeline.shown)].join(". ");
    const [latest, isOver] = [timeline.latest, this.table.dataset.status === "finished"];
    const wanted = `${latest} ${isOver}`;
    if (this.#resting || wanted === this.fetched || document.hidden || !this.plot.offsetParent || !this.table.hasAttribute("data-film")) return;
    [this.#resting, this.fetched] = [true, wanted];
    const rest = () =>
      setTimeout(() => {
        this.#resting = false;
        this.#follow();
      }, REST_MS);
    // Without its story the scrubber still works, so a failure only waits for the next move.
    reel.need(0, latest).then(() => isOver && reel.renew(latest)).catch(() => {}).finally(rest);
  }

  #draw() {
    const { takes, chances, setting } = this.reel;
    const [cast, last] = [new Map(), Math.max(1, takes.length - 1)];
    takes.forEach(({ pieces }) => pieces.forEach((piece) => cast.set(piece.id, piece)));
    this.#marks = this.reel.leadingTo(takes.length - 1).flatMap((take) => take.happenings.flatMap((each) => marksOf(each, take.seq, cast)));
    const elements = this.#marks.map(({ seq, side, look }) => {
      const mark = Object.assign(document.createElement("i"), { className: `mark s${side} ${look}` });
      mark.style.left = `${(100 * seq) / last}%`;
      return mark;
    });
    this.plot.querySelector(".marks").replaceChildren(...elements);
    const points = chances.flatMap((chance, seq) => [`${((100 * seq) / last).toFixed(2)} ${(100 - 100 * chance).toFixed(1)}`]);
    const [start, end] = [points[0], points.at(-1)].map((point) => point?.split(" ")[0]);
    for (const path of this.plot.querySelectorAll("path.curve")) path.setAttribute("d", points.length ? `M${start} 50L${points.join(" ")} ${end} 50` : "");
    const story = this.plot.parentElement;
    story.classList.toggle("charted", points.length > 0);
    story.querySelectorAll(".ahead").forEach((label, side) => (label.textContent = `${setting.sides[side]} ahead`));
    for (const entry of story.querySelectorAll("[data-look]")) entry.hidden = !this.#marks.some(({ look }) => look === entry.dataset.look);
    this.#follow();
  }

  // The graph is drawn for the rows that have been fetched, so it is squeezed until it has caught up.
  #movePlayhead(row) {
    const rows = Math.max(1, this.timeline.latest);
    this.plot.style.setProperty("--at", this.timeline.latest ? row / rows : 0);
    this.plot.style.setProperty("--known", Math.min(1, Math.max(1, this.reel.takes.length - 1) / rows));
  }

  #tell(row) {
    const text = [this.reel.takes[row]?.progress ?? [], this.#wordsAt(row)].flat().join(" · ");
    if (text !== this.caption.textContent) this.caption.textContent = text;
  }

  #wordsAt(row) {
    const { chances, setting } = this.reel;
    const words = this.#marks.filter(({ seq }) => seq === row).sort((a, b) => (a.look === "lapse") - (b.look === "lapse")).map(({ text }) => text);
    const side = Number(chances[row] < 0.5);
    const percent = Math.round(100 * Math.abs(side - chances[row]));
    const isDecided = this.table.dataset.status === "finished" && row === this.timeline.latest;
    return [...(percent && !isDecided ? [`${setting.sides[side]} ${Math.min(99, percent)}% to win`] : []), ...words];
  }
}

function marksOf(happening, seq, cast) {
  const [who, target] = [cast.get(happening.piece), cast.get(happening.target)];
  const text = happening.text?.toLowerCase();
  if (who && happening.lapse) return [{ seq, side: who.side, look: "lapse", text: `${who.name} ${text}` }];
  if (!who || !target || happening.do !== "fire") return [];
  const verb = happening.weapon === "guns" ? " fires at" : "’s missile at";
  return [{ seq, side: who.side, look: happening.result.replace(" ", "-"), text: `${who.name}${verb} ${target.name}: ${text}` }];
}
