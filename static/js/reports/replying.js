// The form for a reply. What is typed is kept in this browser until the site has it.

import { ask } from "../asking.js";
import { newKey } from "../autosave.js";

// `refresh` takes the server's answer, and the key of the new reply. Returns null if the reader may not reply.
export function wireReplying(tour, refresh) {
  const form = document.getElementById("reply");
  if (!form) return null;
  const { timeline, reel } = tour;
  const [{ text, name }, attached, fault] = [form.elements, form.querySelector(".attached"), form.querySelector(".fault")];
  const where = form.querySelector(".where");
  const storageKey = `reply to ${tour.url}`;
  let draft = JSON.parse(localStorage.getItem(storageKey)) ?? { key: newKey(), text: "", line: null };

  const here = () => ({ note: tour.note.key, seq: timeline.shown, when: tour.isAtNote ? tour.note.when : reel.takes[timeline.shown]?.progress });

  function tellPlace() {
    const { place } = draft;
    const isElsewhere = place && tour.note && place.note !== tour.note.key;
    where.hidden = !isElsewhere;
    if (isElsewhere) where.firstElementChild.textContent = `This goes under note ${tour.notes.findIndex(({ key }) => key === place.note) + 1 || 1}.`;
  }

  function keep(changes) {
    draft = { ...draft, ...changes };
    const isBegun = Boolean(draft.text || draft.line);
    // A reply stays with the note and the moment at which it was begun.
    draft.place = isBegun ? (draft.place ?? here()) : null;
    tellPlace();
    if (isBegun) localStorage.setItem(storageKey, JSON.stringify(draft));
    else localStorage.removeItem(storageKey);
    form.classList.toggle("begun", isBegun);
    attached.hidden = !draft.line;
    attached.firstElementChild.textContent = `Variation: ${draft.line?.title}`;
  }

  const attach = {
    label: "Reply with this",
    take({ id, title }) {
      keep({ line: { id, title } });
      text.focus();
    },
  };
  const commands = { variation: () => tour.openBoard({ attach }), detach: () => keep({ line: null }), here: () => keep({ place: here() }) };
  form.addEventListener("click", ({ target }) => commands[target.dataset.reply]?.());
  text.addEventListener("input", () => keep({ text: text.value }));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.getAttribute("aria-busy") === "true") return;
    const sent = draft;
    form.setAttribute("aria-busy", (text.readOnly = true));
    try {
      const { note, seq } = sent.place ?? here();
      const posting = { key: sent.key, text: sent.text, line: sent.line?.id ?? "", seq, note, name: name?.value ?? "" };
      refresh(await ask(`${tour.url}/reply`, posting), sent.key);
      [text.value, fault.textContent] = ["", ""];
      keep({ key: newKey(), text: "", line: null });
      name?.parentElement.remove();
      document.activeElement.blur();
    } catch (error) {
      fault.textContent = error.message;
      if (error.status === 409) keep({ key: newKey() });
    }
    form.setAttribute("aria-busy", (text.readOnly = false));
  });

  function invite() {
    const { when } = here();
    text.placeholder = /\d/.test(when) ? `Reply at ${when.replace(/ of \d+$/, "")}…` : "Reply…";
  }
  tour.addEventListener("note", tellPlace);
  tour.addEventListener("drawn", invite);
  reel.addEventListener("change", invite);
  // A quick reader may have begun to type before this script ran.
  keep({ text: (text.value ||= draft.text) });
  return { attach, isBegun: () => Boolean(draft.text || draft.line) };
}
