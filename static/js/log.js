// The log holds an unbroken run of the game's rows, and shows those up to the moment in view.
// It fetches other rows when they are wanted, and then announces "fetched".

export class Log extends EventTarget {
  #atFoot = true;
  #keptAt = null;
  #fetching = false;
  #earlier = document.getElementById("earlier-log");

  constructor(url) {
    super();
    this.url = url;
    this.element = document.getElementById("log");
    this.pane = this.element.parentElement;
    this.pane.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.pane;
      // The event for our own scrolling may come after more lines have, and must not count as the reader's.
      if (clientHeight && scrollTop !== this.#keptAt) {
        this.#atFoot = scrollHeight - scrollTop - clientHeight < 40;
        this.#keptAt = null;
      }
    });
    // A pane that was hidden has lost its place, and follows the game again when it is shown.
    const resizing = new ResizeObserver(() => {
      this.#atFoot ||= !this.pane.clientHeight;
      this.#keepAtFoot();
    });
    for (const each of [this.pane, this.element]) resizing.observe(each);
    // A rule opens beside the game, not in its place.
    this.element.addEventListener("click", ({ target }) => target.closest("a")?.setAttribute("target", "_blank"));
    this.#earlier.addEventListener("click", () => this.#showEarlier());
    this.#join();
  }

  get #first() {
    return Number(this.element.firstElementChild.dataset.seq);
  }

  get #last() {
    return Number(this.element.lastElementChild.dataset.seq);
  }

  // Adds a run of [seq, html] entries. A run that would leave a gap is dropped, unless it may replace what is here.
  add(entries, { replace }) {
    if (!entries.length) return;
    const [first, last] = [this.#first, this.#last];
    const rows = (wanted) => entries.filter(([seq]) => wanted(seq)).map(([, html]) => hiddenRow(html));
    if (entries[0][0] <= last + 1 && entries.at(-1)[0] >= first - 1) {
      this.element.prepend(...rows((seq) => seq < first));
      this.element.append(...rows((seq) => seq > last));
    } else if (replace) {
      this.element.replaceChildren(...rows(() => true));
      this.#atFoot = true;
    }
    this.#earlier.hidden = this.#first === 0;
    this.#join();
  }

  // Makes one line of an aircraft's turn. Each part remembers its row, so that a replay can hide it again.
  #join() {
    for (const part of this.element.querySelectorAll("[data-joins]")) {
      const { seq } = part.parentElement.dataset;
      const line = lineBefore(part);
      part.removeAttribute("data-joins");
      if (!line || whoOf(line) !== whoOf(part)) continue;
      const words = part.querySelector("summary span").textContent;
      const piece = (tag, ...children) => {
        const element = Object.assign(document.createElement(tag), { hidden: part.parentElement.hidden });
        element.append(...children);
        element.dataset.part = seq;
        return element;
      };
      const [, ...details] = part.children;
      const said = line.querySelector("summary > span");
      if (part.matches(".quiet")) {
        if (words) details.unshift(sentenceOf(words));
      } else {
        // A line that began with routine keeps those words only until there is something to tell.
        const isRoutine = line.matches(".quiet") && !said.querySelector("[data-part]");
        const routine = Object.assign(document.createElement("span"), { className: "routine" });
        if (isRoutine) line.querySelector("summary").after(piece("div", sentenceOf(said.textContent)));
        if (isRoutine) routine.append(...said.childNodes);
        const sequel = piece("span", isRoutine ? words : `, ${words}`);
        [line.dataset.tone, sequel.dataset.tone] = [line.dataset.tone ?? line.className, part.className];
        said.append(sequel, ...(isRoutine ? [routine] : []));
        retone(line);
      }
      const links = [...line.querySelectorAll("a")].map(({ href }) => href);
      line.append(piece("div", ...details.filter(({ href }) => !links.includes(href))));
      part.remove();
    }
  }

  // Shows the log up to a row, and returns the words of the lines that come into view.
  showUpTo(seq) {
    if (seq < this.#first || seq > this.#last) this.#fetchAround(seq);
    const fresh = [];
    for (const row of this.element.children) {
      const later = Number(row.dataset.seq) > seq;
      if (row.hidden === later) continue;
      row.hidden = later;
      if (!later) fresh.push(...row.querySelectorAll("h2, details:not(.quiet) summary"));
    }
    for (const part of this.element.querySelectorAll("[data-part]")) {
      const later = Number(part.dataset.part) > seq;
      if (part.hidden === later) continue;
      part.hidden = later;
      if (part.matches("span")) retone(part.closest("details"));
      if (!later && part.matches("span") && !fresh.includes(part.closest("summary"))) fresh.push(part.closest("summary"));
    }
    return fresh.map((line) => wordsOf(line).textContent);
  }

  // The lines that the reader was looking at stay where they were.
  async #showEarlier() {
    const fromFoot = this.pane.scrollHeight - this.pane.scrollTop;
    await this.#fetchAround(this.#first - 1);
    this.pane.scrollTop = this.pane.scrollHeight - fromFoot;
    if (this.#earlier.hidden) this.pane.focus({ preventScroll: true });
  }

  // After a failure, the next step or press asks again.
  async #fetchAround(seq) {
    if (this.#fetching) return;
    this.#fetching = true;
    const reply = await fetch(`${this.url}/log/${seq}`).then((response) => (response.ok ? response.json() : null)).catch(() => null);
    this.#fetching = false;
    if (!reply) return;
    this.add(reply.log, { replace: true });
    this.dispatchEvent(new Event("fetched"));
  }

  #keepAtFoot() {
    if (!this.#atFoot) return;
    this.pane.scrollTop = this.pane.scrollHeight;
    this.#keptAt = this.pane.scrollTop;
  }
}

function hiddenRow(html) {
  const row = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
  row.hidden = true;
  return row;
}

const sentenceOf = (words) => Object.assign(document.createElement("p"), { textContent: `${words[0].toUpperCase()}${words.slice(1)}.` });
const whoOf = (line) => line.querySelector("summary b")?.textContent;

// Returns the line that a part continues, passing over other aircraft's routine, or null after a heading.
function lineBefore(part) {
  for (let row = part.parentElement, line = part.previousElementSibling; row; line = (row = row.previousElementSibling)?.lastElementChild) {
    for (; line; line = line.previousElementSibling) {
      if (line.matches("h2")) return null;
      if (!line.matches(".quiet:not([data-tone])") || whoOf(line) === whoOf(part)) return line;
    }
  }
  return null;
}

// Returns a copy of a line's summary with only the words that are now shown.
export function wordsOf(summary) {
  const copy = summary.cloneNode(true);
  for (const each of copy.querySelectorAll("[hidden], [data-part]:not([hidden]) + .routine")) each.remove();
  return copy;
}

// Gives a joined line the tones of the parts that are shown, and notes the row of the last of them.
function retone(line) {
  const parts = [...line.querySelectorAll("summary [data-part]:not([hidden])")];
  line.className = [line, ...parts].map(({ dataset }) => dataset.tone).join(" ");
  if (parts.length) line.classList.remove("quiet");
  line.dataset.latest = parts.at(-1)?.dataset.part ?? line.parentElement.dataset.seq;
}
