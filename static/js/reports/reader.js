// Reading a report: one note at a time, with its replies and their variations.

import { ask } from "../asking.js";
import { confirmed } from "../site.js";
import { wireReplying } from "./replying.js";
import { Tour } from "./tour.js";

const tour = new Tour();
const { table, timeline } = tour;
const stops = document.getElementById("stops");
const articleOf = (note) => stops.querySelector(`article[data-key="${note.key}"]`);
const list = () => tour.list((note) => articleOf(note).querySelector(".new"));

function showArticle() {
  const shown = articleOf(tour.note);
  if (shown.hidden) stops.scrollTop = 0;
  for (const article of stops.children) article.hidden = article !== shown;
  const url = new URL(location);
  url.searchParams.delete("reply");
  url.searchParams.set("note", tour.note.key);
  history.replaceState(null, "", url);
}

// Shows the notes and replies that the server has sent back, and stays at the same note if it is still there.
function refresh({ html, notes }, replyKey) {
  const top = stops.scrollTop;
  [stops.innerHTML, tour.notes] = [html, notes];
  const reply = replyKey && stops.querySelector(`.reply[data-key="${replyKey}"]`);
  const key = reply ? reply.parentElement.dataset.key : tour.note.key;
  tour.select(notes.find((each) => each.key === key) ?? notes[0]);
  list();
  stops.scrollTop = top;
  if (reply) reveal(reply);
  const card = reply?.querySelector(".variation");
  if (card) dash(card);
  else tour.draw();
}

const reveal = (reply) => (stops.scrollTop = reply.offsetTop - 8);

function dash(card) {
  if (card.closest(".reply")) tour.dashed = { id: card.dataset.variation, seq: Number(card.dataset.start) };
  else tour.dashOwn();
  tour.board.camera.follow();
  timeline.seek(tour.dashed.seq);
}

const commands = {
  moment: (button) => timeline.seek(Number(button.closest(".reply").dataset.seq)),
  play: (button) => tour.openBoard({ variation: button.closest(".variation").dataset.variation, attach: replying?.attach }),
  dash(button) {
    if (button.getAttribute("aria-pressed") !== "true") return dash(button.closest(".variation"));
    tour.dashed = null;
    return tour.draw();
  },
  async remove(button) {
    if (!(await confirmed("Remove this reply for good?", "Remove"))) return;
    await ask(`${tour.url}/reply/remove`, { key: button.closest(".reply").dataset.key }).then(refresh, (error) => tour.panel.refuse({ detail: error.message }));
  },
};
stops.addEventListener("click", ({ target }) => commands[target.dataset.note]?.(target));
tour.addEventListener("note", showArticle);
tour.addEventListener("drawn", () => {
  const id = tour.dashed?.seq === timeline.shown && tour.dashed.id;
  for (const card of stops.querySelectorAll("article:not([hidden]) .variation")) {
    const [button, isDashed] = [card.querySelector("[data-note=dash]"), card.dataset.variation === id];
    button.setAttribute("aria-pressed", isDashed);
    button.textContent = isDashed ? "Dashed on the map" : "Show on the map";
  }
  table.toggleAttribute("data-astray", !tour.isAtNote);
});
for (const button of table.querySelectorAll("[data-view]")) button.addEventListener("click", () => (tour.keepsView = true));

// While the game plays, the report keeps up with it.
let before = timeline.shown;
timeline.addEventListener("shown", () => {
  const passed = timeline.playing && tour.notes.findLast(({ seq }) => before < seq && seq <= timeline.shown);
  before = timeline.shown;
  if (passed && !replying?.isBegun()) tour.select(passed);
});

const menu = table.querySelector(".report-menu");
document.addEventListener("click", ({ target }) => !menu.contains(target) && (menu.open = false));

const asked = new URLSearchParams(location.search);
const replies = [...stops.querySelectorAll(".reply")];
const reply = replies.find(({ dataset }) => dataset.key === asked.get("reply")) ?? (asked.has("note") ? null : stops.querySelector(".reply.new"));
tour.keepsView = asked.has("view");
list();
tour.show(tour.notes.find(({ key }) => key === (reply?.parentElement.dataset.key ?? asked.get("note"))) ?? tour.notes[0]);
if (reply) reveal(reply);
const replying = wireReplying(tour, refresh);
