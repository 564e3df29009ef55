// Plays a line that the ace expects on the map, step by step. The server has drawn every step; nothing here changes a game.

import { Animator } from "./animation.js";
import { element } from "./asking.js";
import { isTyping } from "./keys.js";
import { isStill } from "./tween.js";

const PAUSE_MS = 500;
const STILL_PAUSE_MS = 1100; // With no animation to watch, each step is shown for longer.

// Fills a group with a button for each line. Pressing one marks it, and calls `choose` with its index.
export function offerLines(group, lines, chosen, choose) {
  const buttons = lines.map(({ title, label, chance }, index) => {
    const parts = [element("small", {}, title), element("em", {}, `${chance} to win`), element("span", {}, label)];
    const button = element("button", { type: "button" }, ...parts);
    button.setAttribute("aria-pressed", index === chosen);
    button.addEventListener("click", () => {
      for (const each of buttons) each.setAttribute("aria-pressed", each === button);
      choose(index);
    });
    return button;
  });
  group.replaceChildren(...buttons);
}

// Posts to the coach, or gets from it, and returns its answer. A failure has a `detail`.
export function ask(url, fields) {
  const body = fields && new URLSearchParams({ ...fields, csrfmiddlewaretoken: document.querySelector("[name=csrfmiddlewaretoken]").value });
  return fetch(url, body && { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ detail: "The ace could not be reached. Try again." }));
}

export class LinePlayer {
  #start = "";
  #steps = [];
  #shown = 0;
  #playing = false;
  #run = 0; // Each command has a number, so that it can tell when a later one has taken over.
  #opener = null;

  constructor(board, animator = new Animator(board)) {
    Object.assign(this, { board, animator, table: board.table });
    const [banner, section] = document.getElementById("line-player").content.cloneNode(true).children;
    this.table.querySelector(".strip").append(banner);
    this.table.querySelector(".turn").append(section);
    this.section = section;
    const commands = {
      close: () => this.close(),
      back: () => this.#go(this.#shown - 1),
      forward: () => this.#go(this.#shown + 1),
      play: () => (this.#playing ? this.#go(this.#shown) : this.#play()),
    };
    section.addEventListener("click", ({ target }) => commands[target.dataset.line]?.());
    // These keys step through the game's own replay at other times, so this listener goes first.
    const press = (event) => {
      const command = this.isOpen && !isTyping(event) && { ",": "back", ".": "forward", Escape: "close" }[event.key];
      if (!command) return;
      event.stopPropagation();
      commands[command]();
    };
    addEventListener("keydown", press, { capture: true });
  }

  get isOpen() {
    return !this.section.hidden;
  }

  // `start` is the HTML of the position from which the lines begin, and to which the map returns.
  open(start, { lines, why }, chosen = 0) {
    this.section.querySelector(".line-why").textContent = why;
    [this.#start, this.#opener] = [start, document.activeElement];
    const choose = (index) => {
      this.#steps = lines[index].steps;
      this.#play({ fromStart: true });
    };
    offerLines(this.section.querySelector(".line-choices"), lines, chosen, choose);
    this.#setOpen(true);
    this.section.focus({ preventScroll: true });
    choose(chosen);
  }

  close() {
    if (!this.isOpen) return;
    this.#run += 1;
    this.#setOpen(false);
    this.#show(0);
    this.#opener?.focus({ preventScroll: true });
    this.table.dispatchEvent(new Event("line-closed"));
  }

  #setOpen(open) {
    this.section.hidden = !open;
    for (const name of ["data-line", "data-replaying"]) this.table.toggleAttribute(name, open);
    this.board.camera.follow();
  }

  async #play({ fromStart = this.#shown === this.#steps.length } = {}) {
    const run = ++this.#run;
    this.#playing = true;
    this.#show(fromStart ? 0 : this.#shown);
    while (run === this.#run && this.#shown < this.#steps.length) {
      await new Promise((wake) => setTimeout(wake, isStill() ? STILL_PAUSE_MS : PAUSE_MS));
      if (run === this.#run) await this.#advance(run);
    }
  }

  #go(step) {
    const run = ++this.#run;
    const follows = step === this.#shown + 1 && step <= this.#steps.length;
    this.#playing = false;
    this.#show(follows ? this.#shown : Math.max(0, Math.min(step, this.#steps.length)));
    if (follows) this.#advance(run);
  }

  // The step counts as shown once it has begun, so that a quick second press skips to the next.
  async #advance(run) {
    const { script } = this.#steps[this.#shown];
    this.#shown += 1;
    this.#tell();
    const isStale = () => run !== this.#run;
    await this.animator.play(script, isStale);
    if (!isStale()) this.#show(this.#shown);
  }

  #show(step) {
    this.#shown = step;
    this.#playing &&= step < this.#steps.length;
    this.board.swap(step ? this.#steps[step - 1].html : this.#start);
    this.board.reframe();
    this.#tell();
  }

  #tell() {
    const [shown, steps, find] = [this.#shown, this.#steps, (selector) => this.section.querySelector(selector)];
    const words = find(".line-words");
    if (!shown) words.replaceChildren(element("p", { className: "muted" }, "A real opponent may choose otherwise, and real dice will differ."));
    while (words.childElementCount > shown + 1) words.lastElementChild.remove();
    for (const step of steps.slice(words.childElementCount - 1, shown)) words.append(element("div", { innerHTML: step.words }));
    words.scrollTop = words.scrollHeight;
    find("output").textContent = shown ? `Step ${shown} of ${steps.length}` : "Start";
    find("[data-line=back]").setAttribute("aria-disabled", !shown);
    find("[data-line=forward]").setAttribute("aria-disabled", shown === steps.length);
    find("[data-line=play]").textContent = this.#playing ? "Pause" : shown === steps.length ? "Replay" : "Play";
  }
}
