// The tab of aircraft. Its sheets are fetched only while it is open, which keeps them out of every update.

export function wireSheets(table, timeline) {
  const pane = document.getElementById("sheets-pane");
  let asked = null;

  async function draw() {
    const seq = timeline.shown;
    if (pane.hidden || seq === asked || (timeline.live && seq < timeline.latest)) return;
    asked = seq;
    const text = await fetch(`${timeline.url}/sheets/${seq}`).then((reply) => (reply.ok ? reply.text() : null)).catch(() => null);
    if (seq !== asked) return;
    if (text === null) asked = null;
    else htmx.swap({ sourceElement: table, target: table, swap: "none", text });
  }

  table.addEventListener("tab", draw);
  timeline.addEventListener("shown", draw);
}
