// The hint: asks what the ace would do and why, and picks it in the decision's form. The player still commits.

import { element } from "./asking.js";
import { ask, LinePlayer } from "./lines.js";
import { animator, board, panel, timeline } from "./table.js";

const { table } = board;
const [button, says] = ["ask-for-hint", "hint"].map((id) => document.getElementById(id));
const decision = () => document.querySelector("#decision:not(.study)");
const player = new LinePlayer(board, animator);

button.addEventListener("click", async () => {
  const form = decision();
  if (!form || button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  says.textContent = "The ace is thinking…";
  const fields = new FormData(form);
  const words = [...fields].filter(([name, word]) => name.startsWith("word") && word).map(([, word]) => word);
  const hint = await ask(`${table.dataset.url}/hint/${fields.get("seq")}`, { picked: fields.get("whole") || words.join(" ") });
  button.ariaDisabled = "false";
  if (form !== decision()) return;
  if (hint.detail) says.textContent = hint.detail;
  else show(hint);
});

function show({ label, why, words, then, start, lines }) {
  const play = element("button", { type: "button", onclick: () => timeline.settled && player.open(start, { lines, why }) }, "Play the line");
  const hide = element("button", { type: "button", className: "icon", onclick: () => (says.replaceChildren(), button.focus()) }, "×");
  hide.setAttribute("aria-label", "Hide the hint");
  says.replaceChildren(element("p", {}, element("b", {}, `The ace would choose: ${label}`), " ", element("span", {}, why)), play, hide);
  panel.suggest(words, then);
}

// The game itself takes the map back as soon as it moves on, or the player looks at another moment of it.
timeline.addEventListener("change", () => {
  if (!player.isOpen) return;
  player.close();
  table.toggleAttribute("data-replaying", !timeline.live);
});
table.addEventListener("settled", () => says.replaceChildren());
