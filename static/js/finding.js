// One decision from the ace's review: the position, with the better move or the played one drawn on it.

import { Board } from "./board.js";
import { Decision } from "./decision.js";

const board = new Board(document.getElementById("table"));
const form = document.getElementById("decision");
const picks = JSON.parse(document.getElementById("finding-picks").textContent);
const buttons = [...document.querySelectorAll("[data-show]")];

const decision = new Decision(form, board.camera.map, (plan) => {
  board.preview(plan);
  queueMicrotask(() => {
    for (const button of buttons) button.ariaPressed = String(picks[button.dataset.show].join("/") === decision.words.join("/"));
  });
});
form.addEventListener("submit", (event) => event.preventDefault());
for (const button of buttons) {
  button.addEventListener("click", () => form.dispatchEvent(new CustomEvent("suggest", { detail: picks[button.dataset.show] })));
}
buttons.find((button) => !button.disabled)?.click();
board.reframe({ atOnce: true });
