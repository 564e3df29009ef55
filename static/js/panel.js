// The panel beside the map: fetched once for each of the viewer's decisions, and sent back as an action.

import { Decision } from "./decision.js";
import { pieceNamed } from "./pieces.js";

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
    return this.element.getAttribute("aria-busy") === "true";
  }

  set busy(busy) {
    this.element.setAttribute("aria-busy", busy);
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
    const isMine = Boolean(form?.matches(":not(.study)"));
    document.title = isMine ? `Your move · ${this.title}` : this.title;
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
