// Plays the front page's fight: a live game's latest turns if there is one, and otherwise a record that ships with the site.

import { Reel } from "../reel.js";
import { DIRECTOR } from "./cameras.js";
import { Film } from "./film.js";
import { Painter } from "./painter.js";
import { Theatre } from "./theatre.js";

const SHOWINGS = 3; // A page that is left open comes to rest after this many.
const LEAST_SECONDS = 8; // A live game with less flying than this gives way to the shipped record.

export class Cinema {
  #theatre = null;
  #film = null;
  #showings = 0;
  #isPlaying = false;

  constructor(hero) {
    Object.assign(this, { hero, canvas: hero.querySelector("#showpiece"), bar: hero.querySelector("#showpiece-bar") });
  }

  // Plays on from where it paused for as long as `isOn` holds, and resolves with whether it has stopped by itself.
  async play(isOn) {
    if (this.#isPlaying) return false;
    this.#isPlaying = true;
    try {
      while (isOn()) {
        const from = this.#film ? this.#theatre.time : await this.#load();
        this.hero.classList.add("showing");
        if (!(await this.#theatre.run(this.#film, from, this.end, () => !isOn()))) return isOn();
        this.#film = null;
        if (++this.#showings % SHOWINGS === 0) return true;
      }
      return false;
    } finally {
      this.#isPlaying = false;
    }
  }

  // Fetches a fight, and returns the time at which it starts.
  async #load(query = "") {
    const { title, link, setting, takes } = await (await fetch(this.bar.dataset.url + query)).json();
    const reel = new Reel();
    for (const take of takes) reel.takes[take.seq] = take;
    const film = new Film(reel.leadingTo(takes.at(-1).seq), setting.stage);
    const end = link ? film.timeAt(takes.at(-1).seq) : film.finale;
    if (link && (end - film.start) * film.secondsInTurn < LEAST_SECONDS) return this.#load("?shipped");
    const painter = await Painter.of(setting);
    await painter.cast(film);
    this.#theatre ??= new Theatre(this.canvas, painter, () => this.#layout());
    [this.#film, this.end] = [film, end];
    this.#theatre.camera.mode = DIRECTOR;
    [this.#theatre.painter, this.#theatre.camera.view] = [painter, null];
    Object.assign(this.bar.querySelector("a"), { hidden: !link, href: `${link}?view=3d`, textContent: `Live: ${title}` });
    this.bar.querySelector("span").textContent = link ? "" : `${title}, flown by the computer`;
    painter.labels.hasNames = this.canvas.clientHeight > 300;
    this.#theatre.measure();
    return film.start;
  }

  // The fight takes the place of the still picture, and its labels keep off the words.
  #layout() {
    const origin = this.canvas.getBoundingClientRect();
    const [art, ...taken] = [this.hero.querySelector(".hero-art"), this.hero.firstElementChild, this.bar].map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2 - origin.x, y: y + height / 2 - origin.y, width, height };
    });
    taken.push({ x: 0, y: 0, width: 2 * art.x - art.width, height: 2 * origin.height });
    return { taken, frame: { x: art.x + 0.03 * art.width, y: art.y + 0.06 * art.height, width: 0.72 * art.width, height: 0.68 * art.height } };
  }
}
