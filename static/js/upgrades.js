// After an upgrade a page reloads itself, and puts back what its visitor had typed, picked or was looking at.

// This file's address is /static/RELEASE/js/upgrades.js.
export const RELEASE = import.meta.url.split("/").at(-3);

const STORAGE_KEY = "before the upgrade";
const STEP_MS = 200;
const PATIENCE_MS = 10000;
const LATEST_MOMENT = 99999999;

const table = document.getElementById("table");
let timer = null;
let restUntil = 0;

// A decision's picks belong to one position, so its sequence number is part of their names.
const nameOf = ({ form, name }) => [form.id || form.getAttribute("action"), form.elements.seq?.value, name].join(" ");
const fields = () => [...document.querySelectorAll("form :is(input, textarea)[name]:enabled")];
const isTyped = (field) => ["text", "search", "textarea"].includes(field.type) && field.value !== field.defaultValue;

export function reloadSoon() {
  const asked = performance.now();
  stayPut();
  timer = setInterval(() => {
    const now = performance.now();
    // The panel is busy while a move is on its way. An outdated script could leave it busy for good.
    const isMoving = document.querySelector("#panel[aria-busy=true]") && now < asked + PATIENCE_MS;
    if (!isMoving && !document.querySelector("dialog[open]") && now > restUntil) reload();
  }, STEP_MS);
}

// Cancels a pending reload, which without a server would end on the browser's error page. The next connection asks again.
export function stayPut() {
  clearInterval(timer);
}

function reload() {
  stayPut();
  const kept = {
    url: location.href,
    tab: document.querySelector("[role=tab][aria-selected=true]")?.id,
    values: fields()
      .filter((field) => (field.type === "radio" ? field.checked : isTyped(field)))
      .map((field) => ({ name: nameOf(field), value: field.value, focused: field === document.activeElement })),
  };
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
  if (table) {
    const url = new URL(location);
    url.searchParams.set("at", table.hasAttribute("data-replaying") ? table.dataset.shown : LATEST_MOMENT);
    history.replaceState(null, "", url);
  }
  location.reload();
}

// Returns false if the field is not on the page yet.
function putBack({ name, value, focused }) {
  const field = fields().find((each) => nameOf(each) === name && (each.type !== "radio" || each.value === value));
  if (!field || (focused && !field.offsetParent)) return false;
  if (field.type === "radio") field.checked = true;
  else field.value = value;
  field.dispatchEvent(new Event("change", { bubbles: true }));
  if (focused) field.focus();
  return true;
}

function restore({ url, tab, values }) {
  history.replaceState(null, "", url);
  // While several servers are upgraded one by one, a page and its socket can disagree again and again.
  restUntil = performance.now() + PATIENCE_MS;
  document.getElementById(tab)?.click();
  // The chat's rooms are fetched after the page, so the fields that are missing are tried again.
  (function putAllBack() {
    values = values.filter((each) => !putBack(each));
    if (values.length && performance.now() < restUntil) setTimeout(putAllBack, STEP_MS);
  })();
}

addEventListener("load", () => {
  const kept = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  sessionStorage.removeItem(STORAGE_KEY);
  if (kept && new URL(kept.url).pathname === location.pathname) restore(kept);
});
