// The lobby's lists differ by viewer, so a push only says that they have changed.

import "./sockets.js";

const GATHER_MS = 300;
const REST_MS = 1500; // Fetches are at least this far apart, however busy the site is.

const lobby = document.getElementById("lobby");
// Moves are not pushed to the lobby, and any push can be lost.
const pollMs = Number(lobby.dataset.poll ?? 15000);
let timer = null;
let fetched = -Infinity;

async function refresh() {
  timer = null;
  if (document.hidden) return;
  fetched = performance.now();
  const [url, search] = [new URL(lobby.dataset.lists, location), location.search];
  for (const [name, value] of new URLSearchParams(search)) url.searchParams.set(name, value);
  // Leaving the page aborts the request, even while its body is being read.
  const text = await fetch(url).then((response) => (response.ok ? response.text() : null)).catch(() => null);
  if (text !== null && search === location.search) htmx.swap({ sourceElement: lobby, target: lobby, swap: "innerMorph", text });
}

function refreshSoon() {
  timer ??= setTimeout(refresh, Math.max(GATHER_MS, fetched + REST_MS - performance.now()));
}

document.addEventListener("change", ({ target }) => {
  if (target.form?.id !== "filters") return;
  const url = new URL(location);
  if (target.value) url.searchParams.set(target.name, target.value);
  else url.searchParams.delete(target.name);
  url.searchParams.delete("page");
  history.replaceState(null, "", url);
  refresh();
});

lobby.addEventListener("htmx:after:ws:message", refreshSoon);
lobby.addEventListener("htmx:after:ws:connection", refreshSoon);
document.addEventListener("visibilitychange", refreshSoon);
setInterval(refreshSoon, pollMs);
