// The table's chat. Pushes bring new messages; fetching the history mends whatever they miss.

const POLL_MS = 30000;
const ABOUT = {
  players: "Only the players can read this.",
  blue: "Only Blue's players can read this.",
  red: "Only Red's players can read this.",
  spectators: "The players can read this once the game is over.",
};

const [table, form, tab] = ["table", "chat", "tab-chat"].map((id) => document.getElementById(id));
const [rooms, said, refusal, say] = [".rooms", ".said", ".notice", ".say"].map((part) => form.querySelector(part));
const { text } = form.elements;
const storageKey = `chat ${table.dataset.url}`;
const readUpTo = JSON.parse(localStorage.getItem(storageKey) ?? "{}");
let known = null; // The latest history.
let arrivals = []; // The messages that have arrived since the history was asked for.
let { status } = table.dataset;

const isOpen = () => tab.ariaSelected === "true" && !document.hidden;
const listFor = (room) => said.querySelector(`[data-room=${room}]`);
const idOf = (item) => Number(item.id.slice("said-".length));

async function load() {
  arrivals = [];
  const history = await fetch(form.action).then((reply) => reply.ok && reply.json()).catch(() => null);
  if (!history) return;
  known = history;
  const names = history.rooms.map(({ name }) => name);
  if (names.join() !== [...said.children].map((list) => list.dataset.room).join()) build(history.rooms);
  const messages = [...history.messages, ...arrivals];
  const ids = new Set(messages.map(({ id }) => id));
  for (const item of said.querySelectorAll("li")) if (!ids.has(idOf(item))) item.remove();
  messages.forEach(add);
  show();
}

function build(offered) {
  const chosen = offered.find(({ name }) => name === form.elements.room?.value) ?? offered[0];
  rooms.replaceChildren();
  said.replaceChildren();
  for (const room of offered) {
    const radio = Object.assign(document.createElement("input"), { type: "radio", name: "room", value: room.name, checked: room === chosen });
    rooms.appendChild(document.createElement("label")).append(radio, room.title);
    Object.assign(said.appendChild(document.createElement("ul")).dataset, { room: room.name, empty: ABOUT[room.name] });
  }
  say.hidden = !chosen;
}

function add({ id, room, author, html }) {
  const list = listFor(room);
  if (!list || known.muted.includes(author) || document.getElementById(`said-${id}`)) return;
  const atFoot = said.scrollHeight - said.scrollTop - said.clientHeight < 40;
  const next = [...list.children].find((item) => idOf(item) > id);
  if (next) next.insertAdjacentHTML("beforebegin", html);
  else list.insertAdjacentHTML("beforeend", html);
  document.getElementById(`said-${id}`).classList.toggle("mine", author === known.me);
  if (atFoot) said.scrollTop = said.scrollHeight;
}

function show() {
  if (!said.children.length) said.textContent = "There is nobody to talk to yet. What spectators say appears here when the game is over.";
  let total = 0;
  for (const radio of rooms.querySelectorAll("input")) {
    const list = listFor(radio.value);
    list.hidden = !radio.checked;
    if (radio.checked && isOpen() && list.lastElementChild) {
      readUpTo[radio.value] = idOf(list.lastElementChild);
      localStorage.setItem(storageKey, JSON.stringify(readUpTo));
    }
    const unread = [...list.querySelectorAll("li:not(.mine)")].filter((item) => idOf(item) > (readUpTo[radio.value] ?? 0)).length;
    mark(radio.parentElement, unread);
    total += unread;
  }
  mark(tab, total);
}

function mark(element, unread) {
  if (unread) element.dataset.unread = unread;
  else delete element.dataset.unread;
}

function receive(message) {
  arrivals.push(message);
  if (!known) return mark(tab, arrivals.length);
  add(message);
  show();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [body, typed] = [new FormData(form), text.value];
  text.value = "";
  form.elements.once.value = Math.random();
  const reply = await fetch(form.action, { method: "POST", body }).catch(() => null);
  const answer = await reply?.json().catch(() => null);
  refusal.hidden = Boolean(reply?.ok);
  if (reply?.ok) {
    known.me = answer.author;
    receive(answer);
    document.getElementById(`said-${answer.id}`)?.classList.add("mine");
    said.scrollTop = said.scrollHeight;
  } else {
    text.value = typed + text.value;
    refusal.textContent = answer?.detail ?? "That could not be sent. Try again.";
  }
});

rooms.addEventListener("change", () => {
  show();
  said.scrollTop = said.scrollHeight;
});
table.addEventListener("heard:chat", (event) => {
  event.preventDefault();
  receive(event.detail);
});
table.addEventListener("heard:unsaid", (event) => {
  event.preventDefault();
  document.getElementById(`said-${event.detail.id}`)?.remove();
});

// A crowd of spectators fetches nothing until someone opens the tab.
const refresh = () => (table.dataset.seats || isOpen()) && load();
table.addEventListener("live", refresh);
table.addEventListener("heard:update", ({ detail }) => {
  if (detail.status !== status || status === "open") refresh();
  status = detail.status;
});
new MutationObserver(async () => {
  if (!isOpen()) return;
  await load();
  said.scrollTop = said.scrollHeight;
}).observe(tab, { attributeFilter: ["aria-selected"] });
document.addEventListener("visibilitychange", () => isOpen() && load());
setInterval(() => isOpen() && load(), POLL_MS);
if (document.getElementById("connection").dataset.state === "live") refresh();
