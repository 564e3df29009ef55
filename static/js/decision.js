// A decision's form. The server has sent every choice and preview; this only shows the right ones.

import { drawEnergy } from "./energy.js";
import { isTyping } from "./keys.js";
import { describe } from "./picks.js";
import { poseOf, set } from "./pieces.js";

// Keys are named by position, so that the rows lie under the hand on any keyboard layout.
const KEY_ROWS = [
  ["Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7", "Digit8", "Digit9"],
  ["KeyQ", "KeyW", "KeyE", "KeyR", "KeyT", "KeyY", "KeyU", "KeyI", "KeyO"],
  ["KeyA", "KeyS", "KeyD", "KeyF", "KeyG", "KeyH", "KeyJ", "KeyK", "KeyL"],
  ["KeyZ", "KeyX", "KeyC", "KeyV", "KeyB", "KeyN", "KeyM"],
];

export class Decision {
  #wanted = []; // What the player has asked for in each group. It is kept wherever it stays legal.
  #planned = {};
  #previewed = "";
  #shown = new Map();
  #listening = new AbortController();

  constructor(form, map, onPreview) {
    Object.assign(this, { form, map, onPreview });
    this.tree = JSON.parse(form.querySelector("#choice-tree").textContent);
    this.fieldsets = [...form.querySelectorAll("fieldset")];
    this.groups = this.fieldsets.map((group) => [...group.querySelectorAll("input")]);
    this.previews = [...form.querySelectorAll("template")].map((template) => ({
      template,
      keys: new Set(template.dataset.for.split("|")),
    }));
    for (const slot of document.querySelectorAll(".view [data-slot]")) {
      slot.setAttribute("class", form.classList.contains("s1") ? "s1" : "s0");
    }
    this.#listen();
    this.#choose();
  }

  close() {
    this.#listening.abort();
    for (const slot of document.querySelectorAll(".view [data-slot]")) slot.replaceChildren();
    this.onPreview(null);
  }

  #listen() {
    const { form, map } = this;
    const options = { signal: this.#listening.signal };
    const radioAt = (target) => target.matches("#decision [type=radio]") && { [target.name.slice(4)]: target.value };
    // Hovering previews a hex or a radio.
    // The listener is on pointermove, because pointerover also fires when the page shifts under a resting mouse.
    let hovered = null;
    const hover = ({ target, pointerType }) => {
      if (pointerType !== "mouse" || target === hovered) return;
      hovered = target;
      const picks = target.closest(".destination") ? picksAt(target) : radioAt(target);
      const words = picks ? this.#resolve(picks) : this.words;
      if (words.join("/") !== this.#previewed) this.#preview(words, { mapOnly: true });
    };
    const click = ({ target }) => {
      const [picks, commits] = [picksAt(target), target.closest("[data-commit]")];
      if (!picks) return;
      this.#choose(picks);
      if (commits) this.#commit();
    };
    const change = ({ target }) => {
      if (!target.matches(".energy select")) return this.#choose(radioAt(target) || {});
      this.#planned[target.name] = target.value;
      drawEnergy(form, this.#planned);
    };
    form.addEventListener("change", change, options);
    // WebKit clears the radio buttons of a page that the visitor comes back to, just after showing it.
    addEventListener("pageshow", ({ persisted }) => persisted && setTimeout(() => this.#choose()), options);
    form.querySelector(".commit button").addEventListener("click", () => this.#choose(), options);
    form.addEventListener("suggest", ({ detail }) => this.#suggest(detail), options);
    map.addEventListener("click", click, options);
    document.addEventListener("pointermove", hover, options);
    document.addEventListener("keydown", (event) => this.#press(event), options);
  }

  #press(event) {
    if (isTyping(event) || event.repeat || !this.form.offsetParent) return;
    const radio = this.#keys().get(event.code);
    if (radio) {
      this.#choose({ [radio.name.slice(4)]: radio.value });
    } else if (event.key === "Enter" && !event.target.closest("a, button, summary")) {
      this.#commit();
    } else {
      return;
    }
    event.preventDefault();
  }

  // Picks a word in every group, and brings out any that is tucked away.
  #suggest(words) {
    this.#choose({ ...words });
    for (const details of this.form.querySelectorAll("fieldset:not(.on-map) details:has(:checked)")) details.open = true;
  }

  #commit() {
    if (this.form.matches(".study")) return;
    this.form.querySelector(".commit button").click();
  }

  // Returns the radio button for each key. A row of the keyboard serves a row of the form.
  #keys() {
    const rows = [...this.form.querySelectorAll(".row")].map((row) => [...row.querySelectorAll("input")].filter((each) => !each.closest("[hidden], details")));
    const keyed = rows.filter((row) => row.length).flatMap((row, down) => row.map((radio, across) => [KEY_ROWS[down]?.[across], radio]));
    return new Map(keyed.filter(([code]) => code));
  }

  // Returns the word for each group if the player made these picks. The words stop at a barred word, or a complete action.
  #resolve(picks) {
    const words = [];
    for (const group of this.groups.keys()) {
      const offers = this.tree[words.join("/")];
      if (!offers || !Object.keys(offers).length) break;
      const legal = Object.keys(offers).filter((each) => !offers[each].why);
      const sensible = legal.find((each) => offers[each].preferred) ?? legal[0] ?? Object.keys(offers)[0];
      const kept = legal.includes(this.#wanted[group]) ? this.#wanted[group] : sensible;
      words.push(group in picks && picks[group] in offers ? picks[group] : kept);
      if (offers[words.at(-1)].why) break;
    }
    return words;
  }

  #choose(picks = {}) {
    Object.assign(this.#wanted, picks);
    const words = (this.words = this.#resolve(picks));
    const chosen = words.map((word, group) => this.tree[words.slice(0, group).join("/")][word]);
    const { why, link, action } = chosen.at(-1) ?? {};
    this.groups.forEach((radios, group) => {
      const offers = group < words.length ? this.tree[words.slice(0, group).join("/")] : null;
      const fieldset = this.fieldsets[group];
      const isNoQuestion = offers && Object.keys(offers).length < 2 && !Object.values(offers)[0]?.why;
      Object.assign(fieldset, { disabled: !offers, hidden: !radios.length || isNoQuestion || (!offers && !why) });
      if (offers) fieldset.style.flexGrow = Object.keys(offers).length;
      for (const radio of radios) {
        radio.checked = radio.value === words[group];
        if (offers) describe(radio, offers[radio.value]);
      }
    });
    for (const pick of this.form.querySelectorAll("[data-key]")) delete pick.dataset.key;
    for (const [code, radio] of this.#keys()) radio.parentElement.dataset.key = code.at(-1);
    const { exit, exitQuestion } = this.form.dataset;
    this.form.querySelector("[name=whole]").value = exit ?? action ?? "";
    this.form.dataset.confirm = exitQuestion ?? chosen.findLast(({ question }) => question)?.question ?? "";
    const whyNot = this.form.querySelector(".why-not");
    whyNot.hidden = !why;
    whyNot.firstElementChild.textContent = why ?? "";
    if (link) whyNot.lastElementChild.href = link;
    this.form.querySelector(".commit button").disabled = !exit && (Boolean(why) || !words.length);
    this.#preview(words);
  }

  // The form's own notes follow the choice and not the pointer, so that nothing shifts under it.
  #preview(words, { mapOnly = false } = {}) {
    const keys = words.map((_, index) => words.slice(0, index + 1).join("/"));
    this.#previewed = words.join("/");
    const parts = this.previews
      .filter((preview) => keys.some((key) => preview.keys.has(key)))
      .flatMap(({ template }) => [...template.content.children]);
    for (const slot of document.querySelectorAll(mapOnly ? ".view [data-slot]" : "[data-slot]")) {
      const wanted = parts.filter((part) => part.dataset.into === slot.dataset.slot);
      if (wanted.length || slot.dataset.slot !== "commit") this.#fill(slot, wanted);
    }
    for (const spot of this.map.querySelectorAll(".destination")) {
      const picks = Object.entries(picksAt(spot) ?? { none: "" });
      spot.classList.toggle("picked", picks.every(([group, word]) => words[group] === word));
    }
    if (!mapOnly) drawEnergy(this.form, this.#planned);
    const mover = parts.findLast((part) => part.dataset.mover)?.dataset.mover ?? this.form.dataset.piece;
    const offers = words.map((word, group) => this.tree[words.slice(0, group).join("/")][word]);
    const odds = offers.at(-1)?.why ? null : offers.findLast((offer) => offer.odds)?.odds;
    this.onPreview({ mover: mapOnly ? null : mover, odds });
  }

  // Parts that stay are left alone, since replacing the hex under the pointer would swallow its click.
  #fill(slot, parts) {
    const before = this.#shown.get(slot) ?? [];
    const changed = parts.findIndex((part, index) => part !== before[index]?.part);
    const kept = before.slice(0, changed < 0 ? parts.length : changed);
    for (const node of before.length ? before.slice(kept.length).flatMap(({ nodes }) => nodes) : [...slot.childNodes]) {
      node.remove();
    }
    const added = parts.slice(kept.length).map((part) => ({ part, nodes: [...document.importNode(part, true).childNodes] }));
    slot.append(...added.flatMap(({ nodes }) => nodes));
    const [across, down] = this.form.dataset.origin.split(" ").map(Number);
    for (const element of slot.querySelectorAll("[data-from-origin]")) {
      const { x, y } = poseOf(element);
      set(element, { transform: `translate(${x + across} ${y + down})` }).removeAttribute("data-from-origin");
    }
    this.#shown.set(slot, [...kept, ...added]);
  }
}

// Reads the picks from data-pick="1:word", or from "0:word|1:word" for several groups at once.
function picksAt(target) {
  const picks = target.closest("[data-pick]")?.dataset.pick.split("|");
  return picks && Object.fromEntries(picks.map((pick) => pick.split(/:(.*)/)));
}
