// The switch between the plan and the 3D view. The 3D view's scripts and art are fetched only when it is first asked for.

// Returns the function that switches to a view.
export function wireViews(table, timeline, reel, panel) {
  const buttons = [...table.querySelectorAll("[data-view]")];
  const { board } = timeline;
  const usual = table.matches(".stream") ? "3d" : "plan";
  let [opening, wanted] = [null, "plan"];
  if (!buttons.length) return null;

  async function choose(view, { remember = true } = {}) {
    wanted = view;
    for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.view === view);
    if (remember) keep(view === usual ? null : view);
    if (view === "plan" || table.hasAttribute("data-line")) return use(null);
    try {
      opening ??= Promise.all([import("./sky/view.js"), reel.needUpTo(timeline.shown)]).then(([{ SkyView }]) => SkyView.open(table, timeline, reel));
      const sky = await opening;
      await sky.show(timeline.row);
      if (wanted === "3d") use(sky);
    } catch (error) {
      opening = opening && (await opening.catch(() => null)) && opening;
      fallBack(error);
    }
  }

  function use(sky) {
    if (sky === timeline.sky) return;
    const hadFocus = buttons.includes(document.activeElement);
    timeline.useSky(sky);
    board.isCovered = Boolean(sky);
    table.toggleAttribute("data-sky", Boolean(sky));
    if (sky) sky.show(timeline.row).catch(fallBack);
    board.refresh();
    board.reframe({ atOnce: true });
    // A narrow map shows only the button of the other view.
    if (hadFocus) buttons.findLast((button) => button.offsetParent && (button === document.activeElement || !document.activeElement.offsetParent))?.focus();
  }

  function fallBack(error) {
    choose("plan");
    panel.refuse({ detail: `The 3D view could not be shown, so this is the plan. ${error.message}` });
  }

  for (const button of buttons) button.addEventListener("click", () => choose(button.dataset.view));
  timeline.addEventListener("sky-failed", ({ error }) => fallBack(error));
  timeline.addEventListener("error", ({ error }) => panel.refuse({ detail: `Nothing was saved. ${error.message}` }));
  // The coach plays its lines on the plan.
  new MutationObserver(() => choose(wanted, { remember: false })).observe(table, { attributeFilter: ["data-line"] });
  const asked = new URLSearchParams(location.search).get("view") ?? sessionStorage.getItem(storageKey()) ?? usual;
  if (asked === "3d") choose("3d", { remember: asked !== usual });
  return choose;
}

const storageKey = () => `view ${location.pathname}`;

// The address keeps the view for sharing. The tab keeps it too, since a form such as "Resign" comes back to the bare address.
function keep(view) {
  const url = new URL(location);
  if (view) url.searchParams.set("view", view);
  else url.searchParams.delete("view");
  sessionStorage[view ? "setItem" : "removeItem"](storageKey(), view);
  history.replaceState(null, "", url);
}
