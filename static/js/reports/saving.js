// Keeps the server's copy of a report in step with the editor. Whatever another tab has changed is kept beside this tab's text.

import { ask } from "../asking.js";
import { Autosave, TAB } from "../autosave.js";

export class Saving {
  // `changed` is called when an answer has altered the list of notes, or one of them.
  constructor(tour, changed) {
    Object.assign(this, { tour, changed, autosave: new Autosave(document.getElementById("saving")), clash: document.getElementById("clash") });
    this.clash.querySelector("button").addEventListener("click", () => (this.clash.hidden = true));
    const field = document.getElementById("title");
    this.title = field.defaultValue;
    field.addEventListener("input", () => this.autosave.touch(field, () => this.#saveTitle(field)));
  }

  touch(note) {
    this.autosave.touch(note, () => this.#save(note));
  }

  // This takes the place of any save of the note that is waiting, and follows one that is under way.
  remove(note) {
    this.autosave.touch(note, async () => {
      const { other } = await ask(`${this.tour.url}/note/delete`, { key: note.key, version: note.version, tab: TAB });
      if (other) this.#keep(other, "That note was changed in another tab or on another device, so it was not deleted.");
    });
  }

  async #save(note) {
    const { key, version, seq, heading, text, marks, camera, line } = note;
    const answer = await ask(`${this.tour.url}/note`, { key, version, seq, heading, text, marks, camera, line, tab: TAB }).catch((error) => {
      // A variation that is refused must not keep the text from being saved.
      if (!line || ![409, 422].includes(error.status)) throw error;
      this.#tell(`The variation was not added. ${error.message}`);
      note.line = undefined;
      return ask(`${this.tour.url}/note`, { key, version, seq, heading, text, marks, camera, tab: TAB });
    });
    for (const name of ["key", "version", "when", "variation", "origin"]) note[name] = answer.note[name];
    if (line !== undefined) this.tour.forgetVariations();
    if (note.line === line) note.line = undefined;
    if (answer.other) this.#keep(answer.other, "This note was also changed in another tab or on another device. Both versions are kept, side by side.");
    else this.changed();
  }

  async #saveTitle(field) {
    const { title, saved } = await ask(`${this.tour.url}/title`, { title: field.value, was: this.title });
    this.title = title;
    if (saved) return;
    // The other title is shown here, so the author can still go back to it.
    this.#tell(`In another tab or on another device the title had become “${title}”. Yours has now replaced it.`);
    await this.#saveTitle(field);
  }

  #keep(note, why) {
    this.tour.notes = [note, ...this.tour.notes.filter(({ key }) => key !== note.key)];
    this.#tell(why);
    this.changed();
  }

  #tell(text) {
    [this.clash.firstElementChild.textContent, this.clash.hidden] = [text, false];
  }
}
