// The timeline chooses which row of the game the board shows. In a live game it plays each arriving frame in order.
// In a replay, arrivals only lengthen the timeline.

import { isStill } from "./tween.js";

const STILL_PAUSE_MS = 450; // A replay waits this long between rows when nothing is animated.
const LONG_QUEUE = 16; // In 3D, a spectator who falls more moves behind than this sees them as a film.
const FRAMES_KEPT = 400;

export class Timeline extends EventTarget {
  playing = false;
  sky = null; // The 3D view, while it is in use. It then plays the moves in place of the animator.
  isFilming = false;
  supposed = null; // While the planning board has the map: the real row to `start` from, and the `takes` that are supposed to follow.
  sketch = null; // The marks and dashed tracks that the 3D view is to draw.
  #hold = null;
  #stopWaiting = () => {};
  #frames = new Map();
  #arrivals = [];
  #goal = null;
  #running = false;
  #isAstray = false; // The map shows something other than the row `shown`, so no move can be animated from it.

  constructor({ url, shown, latest, board, animator }) {
    super();
    Object.assign(this, { url, shown, latest, board, animator });
    this.live = shown === latest;
  }

  get settled() {
    return this.live && !this.#running;
  }

  // An update that brings a few rows at once has a `lead`, which animates those before its frame's own.
  arrive({ frame, after, lead }) {
    if (frame.seq <= this.latest) return;
    this.latest = frame.seq;
    this.#keep(frame.seq, frame);
    if (this.live && !this.supposed) this.#arrivals.push(lead ? { ...frame, after, script: [...lead, ...frame.script] } : frame);
    this.#run();
  }

  seek(seq, { play = false } = {}) {
    this.#goal = Math.max(0, Math.min(this.latest, seq));
    this.playing = play;
    this.live = false;
    this.#arrivals = [];
    this.skip();
    this.#run();
  }

  stepBy(rows) {
    this.seek((this.#goal ?? this.shown) + rows);
  }

  play() {
    if (this.shown === this.latest) return this.seek(0, { play: true });
    this.playing = true;
    this.#run();
  }

  pause() {
    this.playing = false;
    this.live = false;
    this.#arrivals = [];
    this.#run();
  }

  forgetFrames() {
    this.#frames.clear();
  }

  skip() {
    if (this.#running) this.animator.skipping = true;
    this.sky?.theatre.halt();
  }

  useSky(sky) {
    this.sky?.close();
    this.sky = sky;
    this.#stopWaiting();
    this.dispatchEvent(new Event("view"));
  }

  // Shows no other row until this work is done.
  holdFor(work) {
    this.#hold = work.catch(() => {}).then(() => (this.#hold = null));
    return work;
  }

  // Stops, and lends the map to the planning board. Rows that arrive from now on only lengthen the timeline.
  async lend() {
    [this.supposed, this.playing, this.#goal, this.#arrivals] = [{ start: this.shown, takes: [] }, false, null, []];
    this.skip();
    await this.idle();
    this.dispatchEvent(new Event("change"));
  }

  // Shows a position of the planning board. A `move` has the `script` that leads to it from the row `after`.
  async suppose(supposed, html, move) {
    this.supposed = supposed;
    if (move) await (this.sky ? this.#inSky(() => this.sky.step(move.after, this.row, move.isStale)) : this.animator.play(move.script, move.isStale));
    if (this.supposed !== supposed) return;
    this.board.swap(html);
    this.dispatchEvent(new Event("supposed"));
    if (this.sky) await this.#inSky(() => this.sky.show(this.row));
  }

  // The row in view, which may be a supposed one.
  get row() {
    return this.supposed ? this.supposed.start + this.supposed.takes.length : this.shown;
  }

  // Returns to the moment that was in view, or to the present if that was it.
  takeBack() {
    [this.supposed, this.#goal, this.#isAstray] = [null, this.live ? this.latest : this.shown, true];
    this.#run();
    return this.idle();
  }

  // Resolves once the timeline has nothing left to show.
  async idle() {
    while (this.#running) await new Promise((wake) => this.addEventListener("change", wake, { once: true }));
  }

  async #run() {
    if (this.supposed) return void this.dispatchEvent(new Event("change"));
    const idle = !this.#running;
    this.#running = true;
    this.dispatchEvent(new Event("change"));
    if (!idle) return;
    try {
      while (await this.#advance()) this.dispatchEvent(new Event("change"));
    } catch {
      // A frame could not be fetched. The board stays where it is, and the controls still work.
      this.#goal = null;
      this.playing = false;
    }
    if (this.shown === this.latest) [this.live, this.playing] = [true, false];
    this.#running = this.animator.skipping = false;
    this.dispatchEvent(new Event("change"));
  }

  async #advance() {
    if (this.#hold) await this.#hold;
    if (this.supposed) return false;
    if (this.#goal !== null) {
      const goal = this.#goal;
      const frame = await this.#frame(goal);
      if (goal !== this.#goal) return true;
      this.#goal = null;
      this.animator.skipping = false;
      await this.#show(frame);
    } else if (this.#arrivals.length > LONG_QUEUE && this.sky?.isForSpectator && !isStill()) {
      [this.#arrivals, this.live, this.playing] = [[], false, true];
    } else if (this.#arrivals.length) {
      await this.#show(this.#arrivals.shift());
    } else if (this.playing && this.shown < this.latest) {
      if (this.sky && !isStill() && (await this.#film())) return true;
      const frame = await this.#frame(this.shown + 1);
      if (frame.seq < this.latest) this.#frame(frame.seq + 1).catch(() => {});
      if (isStill()) await new Promise((wake) => setTimeout(wake, STILL_PAUSE_MS / this.animator.pace));
      if (this.playing && this.#goal === null) await this.#show(frame);
      this.animator.skipping = false;
    } else {
      return false;
    }
    return true;
  }

  // Plays whole turns as a film, while the log and the score follow. Returns false if there is less than a turn to film.
  async #film() {
    const { sky } = this;
    const isOver = () => !this.playing || this.#goal !== null || this.sky !== sky;
    let reached = this.shown;
    const reach = (seq) => {
      if (seq <= reached) return;
      reached = seq;
      this.#frame(seq).then((frame) => this.isFilming && seq > this.shown && this.#put(frame, false), () => {});
    };
    this.isFilming = true;
    const { hasRun, end } = (await this.#inSky(() => sky.run(isOver, reach))) ?? {};
    this.isFilming = this.animator.skipping = false;
    if (end !== undefined) await this.#show(await this.#frame(Math.max(end, this.shown)), false);
    return hasRun;
  }

  async #show(frame, follows = !this.#isAstray && (frame.after ?? frame.seq - 1) === this.shown) {
    const { sky, animator } = this;
    const isOver = () => animator.skipping || this.sky !== sky;
    if (follows) await (sky ? this.#inSky(() => sky.step(this.shown, frame.seq, isOver)) : animator.play(frame.script));
    this.#put(frame, follows);
    if (this.sky) await this.#inSky(() => this.sky.show(frame.seq));
  }

  #put(frame, follows) {
    [this.shown, this.#isAstray] = [frame.seq, false];
    this.board.swap(frame.html);
    this.dispatchEvent(new CustomEvent("shown", { detail: { follows } }));
    if (this.isFilming) this.dispatchEvent(new Event("change"));
  }

  // The game must go on whatever happens to the 3D view. A failure there sends the table back to the plan, and so ends the wait for it.
  #inSky(work) {
    return new Promise((done) => {
      this.#stopWaiting = done;
      work().then(done, (error) => done(void this.dispatchEvent(new ErrorEvent("sky-failed", { error }))));
    });
  }

  async #frame(seq) {
    if (!this.#frames.has(seq)) {
      const request = fetch(`${this.url}/frames/${seq}`).then((reply) => (reply.ok ? reply.json() : Promise.reject(reply)));
      request.catch(() => this.#frames.delete(seq));
      this.#keep(seq, request);
    }
    return this.#frames.get(seq);
  }

  #keep(seq, frame) {
    this.#frames.set(seq, frame);
    if (this.#frames.size > FRAMES_KEPT) this.#frames.delete(this.#frames.keys().next().value);
  }
}
