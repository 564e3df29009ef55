// The page's copy of the visitor's lines. It fetches a line's moves and positions when they are wanted, and keeps them.

import { ask } from "../asking.js";

export class Shelf {
  lines = [];
  seq = 0; // The real game's latest row when the lines were read.
  #moves = new Map();
  #positions = new Map();

  constructor(url) {
    this.url = `${url}/plans`;
  }

  find(id) {
    return this.lines.find((line) => line.id === id);
  }

  move(key) {
    return this.#moves.get(key);
  }

  // Reads the lines again, and returns all that the server sent with them.
  async read() {
    const opening = await ask(this.url);
    this.seq = opening.seq;
    this.#list(opening.lines);
    return opening;
  }

  // Adds a line that is not the visitor's to keep, such as a report's variation.
  borrow(id, name) {
    this.lines = [{ id, name, isBorrowed: true }, ...this.lines.filter((line) => !line.isBorrowed)];
    return this.complete(this.lines[0]);
  }

  // Resolves once a line has its tracks, and all of its moves are known. A line that has changed has no tracks, and so is read afresh.
  async complete(line) {
    if (line.tracks && line.keys.every((key) => this.#moves.has(key))) return line;
    const { summary, ...details } = await ask(this.address("line", { line: line.id }));
    return this.#learn(Object.assign(line, summary, details, { title: line.title ?? summary.title }));
  }

  address(route, query) {
    return `${this.url}/${route}?${new URLSearchParams(query)}`;
  }

  // A spot has the real row to `start` from, and perhaps a `line` and the key of the move that it is `after`.
  async position(spot) {
    const name = spot.after || spot.start;
    if (!this.#positions.has(name)) this.#positions.set(name, await ask(this.address("position", spot)));
    return this.#positions.get(name);
  }

  // Makes a move, and returns its line and its key.
  async play(supposal) {
    const { line, key, position } = await ask(`${this.url}/move`, supposal);
    this.#positions.set(key, position);
    this.lines = this.find(line.id) ? this.lines.map((each) => (each.id === line.id ? line : each)) : [...this.lines, line];
    return { line: await this.complete(this.#learn(line)), key };
  }

  async change(change) {
    this.#list((await ask(`${this.url}/change`, change)).lines);
  }

  #list(lines) {
    const isSame = (line, known) => known?.start === line.start && known.keys.join() === line.keys.join();
    const kept = lines.map((line) => (isSame(line, this.find(line.id)) ? Object.assign(this.find(line.id), line) : line));
    this.lines = [...this.lines.filter((line) => line.isBorrowed), ...kept];
  }

  #learn(line) {
    for (const [key, move] of Object.entries(line.moves)) this.#moves.set(key, move);
    return line;
  }
}
