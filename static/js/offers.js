// Keeps the clocks, the offers that stand and the menu of requests up to date, and sends a request.

import { wireClocks } from "./clocks.js";

const REFRESH_MS = 20000; // A pause runs out, or a game becomes claimable, without any update.
const QUIET_MS = 240000; // No game is claimable sooner after a move.

export class Offers {
  #shown = {};
  #version = 0;
  #movedAt = -Infinity;

  constructor(table, panel) {
    this.table = table;
    this.notices = document.getElementById("offers");
    this.menu = document.getElementById("requests");
    this.mySides = [...table.dataset.sides].map(Number);
    this.setClocks = wireClocks(this.mySides, () => this.refresh());
    this.#show(JSON.parse(document.getElementById("clock-reading").textContent));
    const form = document.getElementById("request-form");
    let isAsking = false;
    form?.addEventListener("submit", async (event) => {
      event.preventDefault();
      // The server would refuse the second half of a double click, and the player would think that both failed.
      if (isAsking) return;
      isAsking = true;
      panel.refusal.hidden = true;
      const options = { method: "POST", body: new FormData(form, event.submitter) };
      const answer = await fetch(form.action, options).then((reply) => reply.json()).catch(() => null);
      isAsking = false;
      if (answer?.version === undefined) return panel.refuse({ detail: answer?.detail ?? "That could not be sent. Try again." });
      this.menu.querySelector("details")?.removeAttribute("open");
      this.#show(answer);
    });
    const mayBeClaimable = () => this.mySides.length && performance.now() > this.#movedAt + QUIET_MS;
    setInterval(() => (this.#shown.offers || mayBeClaimable()) && this.#recheck(), REFRESH_MS);
    document.addEventListener("visibilitychange", () => this.#recheck());
    table.addEventListener("htmx:after:ws:connection", () => this.#recheck());
  }

  // An ordinary move changes only the clocks, and costs no request.
  follow(update, moved) {
    this.#version = Math.max(this.#version, update.version);
    if (moved) this.#movedAt = performance.now();
    this.setClocks(update.clock);
    if (update.status !== "playing") return this.#show({ version: update.version, offers: "", requests: "" });
    const concernsMe = this.mySides.length || update.clock || update.offers;
    const [, , , held] = update.clock ?? [];
    const hasJustBegun = this.table.dataset.status === "open";
    if (held || hasJustBegun || this.#shown.offers || this.menu.querySelector("[value^=abort]") || (concernsMe && (update.offers || !moved))) this.refresh();
  }

  // A live clock waits for its player to see the board, which this request tells the server.
  async refresh() {
    const answer = await fetch(`${this.table.dataset.url}/clocks${document.hidden ? "?hidden" : ""}`).then((reply) => reply.json()).catch(() => null);
    if (answer?.version !== undefined) this.#show(answer);
  }

  #recheck() {
    const matters = this.mySides.length || this.#shown.offers || document.getElementById("clocks");
    if (matters && !document.hidden && this.table.dataset.status === "playing") this.refresh();
  }

  #show(answer) {
    if (answer.version < this.#version) return;
    this.#version = answer.version;
    this.setClocks(answer.clock);
    const asks = (html) => /value="accept-|notice danger/.test(html);
    if (asks(answer.offers) && this.#shown.offers !== undefined && !asks(this.#shown.offers)) document.dispatchEvent(new Event("attention"));
    if (answer.offers !== this.#shown.offers) this.notices.innerHTML = answer.offers;
    if (answer.requests !== this.#shown.requests) {
      const open = this.menu.querySelector("details")?.open;
      this.menu.innerHTML = answer.requests;
      if (open) this.menu.querySelector("details")?.setAttribute("open", "");
    }
    this.#shown = answer;
  }
}
