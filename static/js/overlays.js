// A piece's arcs and zones. The server draws them, and only while some are switched on.

import { allPieces, nameOf } from "./pieces.js";

export function wireOverlays(table, timeline) {
  const map = document.getElementById("map");
  const whose = document.getElementById("overlay-piece");
  const switches = [...table.querySelectorAll("[data-overlay]")];
  let drawn = "";
  if (!switches.length) return;

  function listPieces() {
    const listed = [...whose.options].map(({ value }) => value);
    const called = (name) => document.querySelector(`#tags [data-piece="${name}"] b`)?.firstChild?.textContent.trim() || name;
    whose.append(...allPieces().map(nameOf).filter((name) => !listed.includes(name)).map((name) => new Option(`${called(name)}’s`, name)));
  }

  function showAreas() {
    const names = map.dataset.overlays.split(" ");
    for (const area of map.querySelectorAll(".overlay")) area.classList.toggle("on", names.includes(area.dataset.name));
    timeline.board.refresh();
  }

  async function draw() {
    const names = switches.filter((each) => each.ariaPressed === "true").map((each) => each.dataset.overlay);
    const url = `${timeline.supposed?.overlays ?? `${timeline.url}/overlays/${timeline.shown}?`}&piece=${whose.value}`;
    map.dataset.overlays = names.join(" ");
    if (names.length || map.querySelector(".overlay.on")) showAreas();
    if (!names.length || url === drawn) return;
    drawn = url;
    document.getElementById("overlays").replaceChildren();
    const reply = await fetch(url).catch(() => null);
    if (!reply?.ok) return (drawn = "");
    const text = await reply.text();
    if (url === drawn) htmx.swap({ sourceElement: table, target: table, swap: "none", text });
    showAreas();
  }

  for (const button of switches) {
    button.addEventListener("click", () => {
      button.ariaPressed = String(button.ariaPressed !== "true");
      draw();
    });
  }
  map.addEventListener("click", ({ target }) => {
    const piece = target.closest(".piece");
    if (!piece || target.closest("[data-pick]")) return;
    whose.value = nameOf(piece);
    draw();
  });
  whose.addEventListener("change", draw);
  for (const type of ["shown", "supposed"]) timeline.addEventListener(type, draw);
  timeline.addEventListener("shown", listPieces);
  listPieces();
}
