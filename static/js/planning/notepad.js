// The notepad, which saves itself, and the notepads that team-mates share.

import { ask, element } from "../asking.js";
import { Autosave, stamp } from "../autosave.js";

export class Notepad {
  #version = 0;

  constructor(section, url) {
    Object.assign(this, { section, url, field: section.querySelector("textarea"), sharing: section.querySelector("[type=checkbox]") });
    this.autosave = new Autosave(section.querySelector("[role=status]"));
    section.addEventListener("input", () => this.autosave.touch(this, () => this.#save()));
  }

  // Shows what the server has, unless the visitor has written something that it has yet to get.
  show({ notepad, others }) {
    const notes = others.map(([name, text]) => element("p", {}, element("b", {}, element("bdi", {}, name), ": "), text));
    this.section.querySelector(".team-notes").replaceChildren(...notes);
    if (this.autosave.isSaved && notepad.version >= this.#version) this.#adopt(notepad);
  }

  async #save() {
    const text = this.field.value;
    const saved = await ask(`${this.url}/notepad`, { text, shared: Boolean(this.sharing?.checked), version: this.#version, ...stamp() });
    if (!saved.merged) this.#version = saved.version;
    // If typing has gone on, the next save is merged again.
    else if (this.field.value === text) this.#adopt(saved);
  }

  #adopt({ text, shared, version }) {
    const { field, sharing } = this;
    const { selectionStart, selectionEnd } = field;
    this.#version = version;
    if (sharing) sharing.checked = shared;
    if (field.value === text) return;
    field.value = text;
    if (field === document.activeElement) field.setSelectionRange(selectionStart, selectionEnd);
  }
}
