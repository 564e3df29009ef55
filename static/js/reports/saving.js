// Keeps the server's copy of a report in step with the editor. Whatever another tab has changed is kept beside this tab's text.

import { ask } from "../asking.js";
import { Autosave, stamp } from "../autosave.js";

export class Saving {
  // `changed` is called when an answer has altered the list of notes, or one of them.
  constructor(tour, changed) {
    Object.assign(this, { tour, changed, autosave: new Autosave(document.getElementById("saving")), clash: document.getElementById("clash") });
    this.clash.querySelector("button").addEventListener("click", () => (this.clash.hidden = true));
    const field = document.getElementById("title");
    this.title = field.defaultValue;
    const touch = () => this.autosave.touch(field, () => this.#saveTitle(field));
    field.addEventListener("input", touch);
    if (field.value !== this.title) touch();
  }

  touch(note) {
    const name = `${this.#prefix}${note.key}`;
    localStorage.setItem(name, JSON.stringify(note));
    this.autosave.touch(note, async () => {
      const sent = { ...note };
      await this.#save(note).catch((error) => {
        const number = this.tour.notes.indexOf(note) + 1;
        throw error.status === 422 ? Object.assign(error, { message: `Note ${number}: ${error.message}` }) : error;
      });
      localStorage.removeItem(name);
      if (!this.#isSame(sent, note)) localStorage.setItem(`${this.#prefix}${note.key}`, JSON.stringify(note));
    });
  }

  // This browser keeps each note until the site has it, in case the tab is closed first. Returns the notes with those put back.
  recovered(notes) {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(this.#prefix));
    const kept = names.map((name) => JSON.parse(localStorage.getItem(name)));
    for (const name of names) localStorage.removeItem(name);
    const unsaved = kept.filter((note) => !notes.some((each) => this.#isSame(each, note)));
    for (const note of unsaved) this.touch(note);
    return [...notes.filter(({ key }) => !unsaved.some((each) => each.key === key)), ...unsaved];
  }

  // Says why the author cannot leave yet.
  explain() {
    this.#tell(this.autosave.status.textContent);
  }

  get #prefix() {
    return `unsaved note ${this.tour.url} `;
  }

  #isSame(one, other) {
    return ["seq", "heading", "text"].every((name) => one[name] === other[name]) && one.marks.length === other.marks.length;
  }

  // This takes the place of any save of the note that is waiting, and follows one that is under way.
  remove(note) {
    localStorage.removeItem(`${this.#prefix}${note.key}`);
    this.autosave.touch(note, async () => {
      const { other } = await ask(`${this.tour.url}/note/delete`, { key: note.key, version: note.version, ...stamp() });
      if (other) this.#keep(other, "That note was changed in another tab or on another device, so it was not deleted.");
    });
  }

  async #save(note) {
    const { key, version, seq, heading, text, marks, camera, line } = note;
    const answer = await ask(`${this.tour.url}/note`, { key, version, seq, heading, text, marks, camera, line, ...stamp() }).catch((error) => {
      // A variation that is refused must not keep the text from being saved.
      if (!line || ![409, 422].includes(error.status)) throw error;
      this.#tell(`The variation was not added. ${error.message}`);
      note.line = undefined;
      return ask(`${this.tour.url}/note`, { key, version, seq, heading, text, marks, camera, ...stamp() });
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
