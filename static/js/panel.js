// The panel beside the map: fetched once for each of the viewer's decisions, and sent back as an action.

import { Decision } from "./decision.js";
import { pieceNamed } from "./pieces.js";

export class Panel {
  #decision = null;
  #hadFocus = false;
  #asleep = null;
  #isBusy = false;
  #holds = 0;

  // The planning board has a panel of its own, which is not `isReal`. Only one of the two is awake at a time.
  constructor(board, send, { isReal = true } = {}) {
    this.isReal = isReal;
    this.element = document.getElementById("panel");
    this.refusal = document.getElementById("refusal");
    this.board = board;
    this.title = document.title;
    this.element.addEventListener("submit", (event) => {
      const fields = new FormData(event.target);
      if (!fields.has("seq") || this.#asleep) return;
      if (event.target.matches(".study")) return event.preventDefault();
      const words = [...fields].filter(([name, word]) => name.startsWith("word") && word).map(([, word]) => word);
      const then = Object.fromEntries([...fields].filter(([name]) => name.startsWith("then-")).map(([name, action]) => [name.slice(5), action]));
      if (this.#holds) return event.preventDefault();
      if (!this.busy && !send({ seq: Number(fields.get("seq")), action: fields.get("whole") || words.join(" "), then })) return;
      event.preventDefault();
      this.busy = true;
    });
    this.#open({ atOnce: true });
  }

  get busy() {
    return this.#isBusy;
  }

  set busy(busy) {
    this.#isBusy = busy;
    this.element.setAttribute("aria-busy", busy || this.#holds > 0);
  }

  // Sends nothing until this work is done, so that a press that was meant for the planning board plays no real move.
  async holdFor(work) {
    this.#holds += 1;
    this.busy = this.#isBusy;
    try {
      return await work;
    } finally {
      this.#holds -= 1;
      this.busy = this.#isBusy;
    }
  }

  get isDeciding() {
    return Boolean(this.element.querySelector("#decision:not(.study)"));
  }

  // Gives up the panel's place and the map. The panel goes on being updated out of the page, and keeps its picks.
  sleep() {
    const { element, board, busy } = this;
    const then = Object.fromEntries([...element.querySelectorAll(".energy select")].map(({ name, value }) => [name.slice(5), value]));
    this.#asleep = { element, words: this.#decision?.words, then, side: board.table.dataset.side, mover: board.mover };
    this.retire();
    this.element = document.createElement("div");
    this.element.append(...element.childNodes);
    this.busy = busy;
  }

  wake() {
    if (!this.#asleep) return;
    const [{ element, words, then, side, mover }, { board, busy }] = [this.#asleep, this];
    element.replaceChildren(...this.element.childNodes);
    [this.element, this.#asleep, board.table.dataset.side, board.mover] = [element, null, side, mover];
    this.#open();
    if (words) this.suggest(words, then);
    this.busy = busy;
  }

  // Makes these picks, and sets the menu for each outcome that `then` names. The player still commits.
  suggest(words, then) {
    const form = this.element.querySelector("#decision");
    if (words.length) form.dispatchEvent(new CustomEvent("suggest", { detail: words }));
    for (const [outcome, action] of Object.entries(then)) {
      const menu = form.elements[`then-${outcome}`];
      if (!menu || ![...menu.options].some(({ value }) => value === action)) continue;
      menu.value = action;
      menu.dispatchEvent(new Event("change", { bubbles: true }));
    }
  }

  // The game has moved on, so whatever the panel offers is stale.
  retire() {
    this.busy = true;
    this.#decision?.close();
    this.#decision = null;
  }

  show(html) {
    const { element } = this;
    this.#hadFocus = element.contains(document.activeElement);
    this.retire();
    element.innerHTML = html;
    this.busy = false;
    if (this.#asleep) this.#asleep.words = null;
    this.#open();
    if (this.#hadFocus) element.focus({ preventScroll: true });
  }

  refuse({ detail, link }) {
    this.refusal.hidden = false;
    this.refusal.textContent = `${detail} `;
    if (link) this.refusal.append(Object.assign(document.createElement("a"), { href: link, target: "_blank", textContent: "Rule" }));
  }

  #open(framing) {
    const { element, board } = this;
    const form = element.querySelector("#decision");
    const isMine = this.isDeciding;
    if (this.isReal) document.title = isMine ? `Your move · ${this.title}` : this.title;
    if (this.#asleep) return void board.table.dispatchEvent(new Event("real-panel"));
    document.getElementById("prompt").textContent = isMine ? (form.querySelector("h2 span")?.textContent ?? "Your move") : "";
    if (isMine) board.table.dataset.side = Number(form.matches(".s1"));
    if (element.querySelector(".result")) board.mover = null;
    board.table.toggleAttribute("data-deciding", isMine);
    if (form) this.#decision = new Decision(form, board.camera.map, (plan) => this.#previewed(form, plan));
    board.table.dispatchEvent(new Event("panel"));
    board.refresh();
    board.reframe(framing);
  }

  #previewed(form, plan) {
    const art = plan?.mover && pieceNamed(plan.mover)?.querySelector("use.body")?.getAttribute("href");
    if (art) form.querySelector(".portrait use").setAttribute("href", art.replace(/#(left|right|side)$/, "#plan"));
    this.board.preview(plan);
  }
}
