// The panel beside the map: fetched once for each of the viewer's decisions, and sent back as an action.

import { Decision } from "./decision.js";

export class Panel {
  #decision = null;
  #hadFocus = false;

  constructor(board, send) {
    this.element = document.getElementById("panel");
    this.refusal = document.getElementById("refusal");
    this.board = board;
    this.title = document.title;
    this.element.addEventListener("submit", (event) => {
      const fields = new FormData(event.target);
      if (!fields.has("seq")) return;
      if (event.target.matches(".study")) return event.preventDefault();
      const words = [...fields].filter(([name, word]) => name.startsWith("word") && word).map(([, word]) => word);
      const then = Object.fromEntries([...fields].filter(([name]) => name.startsWith("then-")).map(([name, action]) => [name.slice(5), action]));
      if (!this.busy && !send({ seq: Number(fields.get("seq")), action: fields.get("whole") || words.join(" "), then })) return;
      event.preventDefault();
      this.busy = true;
    });
    this.#open({ atOnce: true });
  }

  get busy() {
    return this.element.ariaBusy === "true";
  }

  set busy(busy) {
    this.element.ariaBusy = String(busy);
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
    // Keeping its height between a player's moves stops the page below from jumping.
    const waiting = html.includes('class="waiting"');
    element.style.minHeight = waiting && this.board.mover ? `${element.offsetHeight}px` : "";
    this.retire();
    element.innerHTML = html;
    this.busy = false;
    this.#open();
    if (this.#hadFocus) element.focus({ preventScroll: true });
  }

  refuse({ detail, link }) {
    this.refusal.hidden = false;
    this.refusal.textContent = `${detail} `;
    if (link) this.refusal.append(Object.assign(document.createElement("a"), { href: link, target: "_blank", textContent: "Rule" }));
  }

  #open(framing) {
    const form = this.element.querySelector("#decision");
    document.title = form?.matches(":not(.study)") ? `Your move · ${this.title}` : this.title;
    if (this.element.querySelector(".result")) this.board.mover = null;
    if (form) this.#decision = new Decision(form, this.board.camera.map, (mover) => this.#previewed(mover));
    this.board.reframe(framing);
  }

  #previewed(mover) {
    this.board.mover = mover ?? this.board.mover;
    if (mover && this.#decision) this.board.reframe();
    this.board.arrange();
  }
}
