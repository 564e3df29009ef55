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
    const resizing = new ResizeObserver(() => this.#keepAtFoot());
    for (const each of [this.pane, this.element]) resizing.observe(each);
    // A rule opens beside the game, not in its place.
    this.element.addEventListener("click", ({ target }) => target.closest("a")?.setAttribute("target", "_blank"));
    this.#earlier.addEventListener("click", () => this.#showEarlier());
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
    return fresh.map((line) => line.textContent);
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
