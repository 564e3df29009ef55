// Draws the planning board's lists: the lines side by side, the moves of one line, and the rolls of one move.

import { element } from "../asking.js";

const MOST_BUTTONS = 4; // A roll with more outcomes gets a menu, as does one with three if the bar is crowded.
const STANDINGS = { played: "The game has followed this line to its end.", left: "The game went another way." };

const inWords = (outcome) => outcome.filter(Boolean).join(" · "); // In a game without aids, an outcome has no chance.
const command = (name, value, properties, ...children) => {
  const button = element("button", { type: "button", ...properties }, ...children);
  Object.assign(button.dataset, { plan: name, value });
  return button;
};
const pressed = (button, isPressed) => (button.setAttribute("aria-pressed", isPressed), button);

// Replaces a list's contents, and keeps the focus on the same control.
function refill(list, children) {
  const { plan, value } = (list.contains(document.activeElement) && document.activeElement.dataset) || {};
  list.replaceChildren(...children);
  [...list.querySelectorAll("[data-plan]")].find(({ dataset }) => dataset.plan === plan && dataset.value === value)?.focus({ preventScroll: true });
}

// Says where in its line the position in view is. `isPast` is true if the line starts before the game's latest row.
export function drawPlace(output, line, at, isPast) {
  const where = line ? `${line.name} · move ${at} of ${line.keys.length}` : "No moves yet";
  const what = at ? line.chances[at] || "Supposed" : isPast ? "An earlier real position" : "The real position";
  output.replaceChildren(element("b", {}, where), element("span", { className: at ? "supposed" : "" }, what));
}

export function drawLines(list, lines, { current, compared, hasTeam }) {
  refill(list, lines.map((line) => {
    const { id, name, owner, chance, title, side, from, to, score, sides, winning, standing, own, shared } = line;
    const figures = [`Score ${score}`, ...(winning ? [`${sides[side]} ${winning[side]} to win`] : [])];
    const about = [
      element("b", {}, name, " ", element("bdi", {}, owner || (shared ? "shared" : ""))),
      element("em", {}, chance),
      element("span", {}, title),
      element("small", {}, from === to ? from : `${from} → ${to}`),
      element("small", {}, STANDINGS[standing] ?? figures.join(" · ")),
    ];
    const tools = [
      line !== current && ["compare", compared.has(id) ? "Hide from the map" : "Show on the map"],
      line === current && own && hasTeam && ["share", shared ? "Stop sharing" : "Share with the team"],
      line === current && own && ["delete", "Delete"],
    ].filter(Boolean).map(([name, label]) => command(name, id, { className: "plain" }, label));
    return element("li", {}, pressed(command("choose", id, {}, ...about), line === current), element("div", {}, ...tools));
  }));
  reveal(list, list.querySelector("[data-plan=choose][aria-pressed=true]")?.parentElement);
}

export function drawMoves(list, shelf, line, at) {
  refill(list, (line?.keys ?? []).map((key, index) => {
    const { words, rolls } = shelf.move(key);
    const dice = rolls.filter(({ outcomes }) => outcomes.length > 1).map(({ what, outcomes, chosen }) => `${what}: ${inWords(outcomes[chosen])}`);
    const button = command("go", index + 1, { innerHTML: words }, ...(index + 1 === at ? dice : []).map((text) => element("small", {}, text)));
    return element("li", {}, pressed(button, index + 1 === at));
  }));
  reveal(list, list.children[at - 1]);
}

export function drawRolls(list, move) {
  const rolls = (move?.rolls ?? []).map((roll, index) => ({ ...roll, index })).filter(({ outcomes }) => outcomes.length > 1);
  const nothing = move ? "No die can change this move." : "Move an aircraft, for either side. You then choose how its dice fall.";
  refill(list, rolls.length ? rolls.map((roll) => rollOf(roll, rolls.length > 2 ? 2 : MOST_BUTTONS)) : [element("p", {}, nothing)]);
}

function rollOf({ what: name, repeat, side, outcomes, chosen, index }, mostButtons) {
  const what = repeat ? `${name} (${repeat + 1})` : name;
  const legend = element("legend", { className: side === null ? "" : `who s${side}` }, what);
  if (outcomes.length > mostButtons) {
    const options = outcomes.map((outcome, number) => new Option(inWords(outcome), `${index} ${number}`, false, number === chosen));
    const menu = element("select", {}, ...options);
    menu.setAttribute("aria-label", what);
    Object.assign(menu.dataset, { plan: "roll", value: index });
    return element("fieldset", {}, legend, menu);
  }
  const buttons = outcomes.map(([label, chance], number) => command("roll", `${index} ${number}`, {}, label, " ", element("small", {}, chance)));
  return element("fieldset", {}, legend, ...buttons.map((button, number) => pressed(button, number === chosen)));
}

function reveal(list, item) {
  if (!item) return;
  const top = item.offsetTop - list.offsetTop;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + item.offsetHeight - list.clientHeight));
}
