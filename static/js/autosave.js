// Saves what a visitor writes, soon after they pause, and tries again until the site has it.

const PAUSE_MS = 700;
const LONGEST_MS = 5000; // Someone who never pauses is saved this often.
const RETRY_MS = 4000;

const TAB = newKey();
let serial = 0;

// Returns the fields that name this tab and number its request, so that the server can tell a late request from an edit made elsewhere.
export const stamp = () => ({ tab: TAB, serial: ++serial });

export function newKey() {
  return [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Autosave {
  #waiting = new Map();
  #refused = new Map();
  #timer = null;
  #since = 0;
  #flushing = null;

  // `status` is the element that says whether everything is saved.
  constructor(status) {
    this.status = status;
    document.addEventListener("visibilitychange", () => document.hidden && this.flush());
    addEventListener("beforeunload", (event) => {
      if (this.isSaved) return;
      this.flush();
      event.preventDefault();
    });
  }

  get isSaved() {
    return !this.#waiting.size && !this.#refused.size;
  }

  // Notes that a thing has changed. `save` must send its latest state.
  touch(thing, save) {
    if (!this.#waiting.size) this.#since = performance.now();
    this.#waiting.set(thing, () => save());
    this.#refused.delete(thing);
    this.#say("Saving…");
    this.#flushIn(Math.min(PAUSE_MS, this.#since + LONGEST_MS - performance.now()));
  }

  forget(thing) {
    for (const each of [this.#waiting, this.#refused]) each.delete(thing);
    this.flush();
  }

  // Saves everything now, and resolves with whether that worked.
  flush() {
    clearTimeout(this.#timer);
    return (this.#flushing = Promise.resolve(this.#flushing).then(() => this.#saveAll()));
  }

  async #saveAll() {
    for (const [thing, save] of [...this.#waiting]) {
      try {
        await save();
      } catch (error) {
        if (!error.status || error.status === 429 || error.status >= 500) {
          this.#say(`Not saved yet. ${error.message} Keep this page open, and it will try again.`, true);
          this.#flushIn(RETRY_MS);
          return false;
        }
        if (this.#waiting.get(thing) === save) this.#refused.set(thing, error.message);
      }
      if (this.#waiting.get(thing) === save) this.#waiting.delete(thing);
    }
    this.#since = performance.now();
    const [refusal] = this.#refused.values();
    this.#say(refusal ? `Not saved. ${refusal}` : this.#waiting.size ? "Saving…" : this.status.textContent && "Saved", Boolean(refusal));
    return this.isSaved;
  }

  #flushIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), milliseconds);
  }

  #say(text, isFault = false) {
    if (this.status.textContent !== text) this.status.textContent = text;
    this.status.classList.toggle("fault", isFault);
  }
}
