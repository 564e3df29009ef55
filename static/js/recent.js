// Repeats the latest of the log beside the map: a card with each aircraft's last turn, and on a phone only the news.

import { wordsOf } from "./log.js";

const MOST_LINES = 4;
const MOST_NEWS = 2;
const LOOK_BACK = 40;

const copyOf = (line) => {
  const copy = Object.assign(document.createElement("p"), { className: line.className });
  copy.append(...wordsOf(line.querySelector("summary")).childNodes);
  return copy;
};

// `since` is the row of the viewer's last move. Whatever was loud or was news after that row is kept in view.
export function showRecent(since) {
  const [card, strip] = [document.getElementById("recent"), document.getElementById("news")];
  const lines = [...document.querySelectorAll("#log > :not([hidden]) > details:not(.quiet)")].slice(-LOOK_BACK);
  const rowOf = (line) => Number(line.dataset.latest ?? line.parentElement.dataset.seq);
  const news = lines.filter((line) => line.matches(".loud, .news") && rowOf(line) >= since);
  const latest = new Map(lines.filter((line) => line.querySelector("summary b")).map((line) => [line.querySelector("summary b").textContent, line]));
  const wanted = [...new Set([...[...news].reverse(), ...lines.filter((line) => [...latest.values()].includes(line)).reverse()])].slice(0, MOST_LINES);
  const shown = lines.filter((line) => wanted.includes(line));
  card.lastElementChild.replaceChildren(...shown.map(copyOf));
  card.hidden = !shown.length;
  card.dataset.from = shown.length ? Math.max(0, shown[0].parentElement.dataset.seq - 1) : 0;
  strip.replaceChildren(...news.slice(-MOST_NEWS).map(copyOf));
}
