// What every page with a socket does: it opens the socket, and tells the server which release it belongs to.

import { RELEASE, reloadSoon, stayPut } from "./upgrades.js";

// The socket may have opened while the page's modules were still loading.
export function openSocketOf(element) {
  const socket = htmx.ext.ws.getRegistry().get(element.getAttribute("hx-ws:connect"))?.socket;
  return socket?.readyState === WebSocket.OPEN ? socket : null;
}

for (const element of document.querySelectorAll("[hx-ws\\:connect]")) {
  const greet = (socket) => socket?.send(JSON.stringify({ type: "hello", release: RELEASE }));
  greet(openSocketOf(element));
  element.addEventListener("htmx:after:ws:connection", ({ detail }) => greet(detail.connection.socket));
  element.addEventListener("htmx:ws:close", stayPut);
  element.addEventListener("htmx:before:ws:message", (event) => {
    if (event.detail.message.json?.type !== "upgraded") return;
    event.preventDefault();
    event.stopImmediatePropagation();
    reloadSoon();
  });
  // htmx may read the page while its hx-ws extension is still downloading, and then opens no socket.
  // A module runs after both, and reading an element a second time does no harm.
  htmx.process(element);
}
