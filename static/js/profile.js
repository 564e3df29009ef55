// The side view under the map. Each mark sits directly below its counter.

import { pieceNamed, poseOf } from "./pieces.js";
import { clamp } from "./tween.js";

const LABEL_OFFSETS = [-27, 20, -54, 47, -81, 74, -108, 101]; // These are pixels from the mark's left edge, nearest first.
const LABEL_WIDTH = 24;

export class Profile {
  #height = 0;
  #namesWidth = 0; // Marks and labels keep clear of the levels' names.

  constructor(camera) {
    this.camera = camera;
    this.element = document.querySelector(".profile");
  }

  measure() {
    this.#height = this.element.clientHeight;
    const { left } = this.element.getBoundingClientRect();
    const names = [...this.element.querySelectorAll(".levels li")];
    this.#namesWidth = Math.max(0, ...names.map((name) => textBox(name).right - left));
  }

  arrange(mover) {
    if (!this.#height) return;
    const marks = [...this.element.querySelectorAll("[data-piece]")].map((element) => ({
      element,
      ...this.#put(element, poseOf(pieceNamed(element.dataset.piece)).x),
    }));
    const taken = marks.map(({ x, y }) => ({ left: x - 8, right: x + 8, y }));
    for (const { element, x, y } of marks) {
      const boxAt = (offset) => ({ left: x - 8 + offset, right: x - 8 + offset + LABEL_WIDTH, y });
      const offset = LABEL_OFFSETS.find((each) => this.#isFree(boxAt(each), taken)) ?? LABEL_OFFSETS[0];
      taken.push(boxAt(offset));
      element.style.setProperty("--label", `${offset}px`);
    }
    const planned = this.element.querySelector(".planned");
    const from = marks.find(({ element }) => element.dataset.piece === mover);
    if (!planned || !from) return;
    const to = this.#put(planned, Number(planned.dataset.x));
    planned.style.setProperty("--bearing", `${Math.atan2(from.y - to.y, from.x - to.x)}rad`);
    planned.style.setProperty("--reach", `${Math.hypot(from.x - to.x, from.y - to.y)}px`);
  }

  #isFree(box, taken) {
    const clashes = (other) => Math.abs(other.y - box.y) < 10 && other.left < box.right && box.left < other.right;
    return box.left > this.#namesWidth && box.right < this.camera.width && !taken.some(clashes);
  }

  #put(element, mapX) {
    const x = clamp(this.camera.toScreen({ x: mapX, y: 0 }).x, this.#namesWidth + 12, this.camera.width - 12);
    const y = clamp((1 - element.dataset.height) * this.#height, 5, this.#height - 5);
    element.style.translate = `${x}px ${y}px`;
    return { x, y };
  }
}

function textBox(element) {
  const text = new Range();
  text.selectNodeContents(element);
  return text.getBoundingClientRect();
}
