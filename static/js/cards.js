// The cards and buttons that lie on the map. Each has a home corner, and slides along the map's edges to keep off the fight.
// A card that finds no room is put away until there is some.

import { apart, covered, grown, isClear, moveTo, sizeOf, within } from "./boxes.js";

const STRIDE = 36;
const NARROW = 780; // A map of fewer pixels across shows the side view only on request, and no last turn.

export class Cards {
  #cards = [];

  constructor(camera) {
    this.camera = camera;
    this.frame = camera.map.parentElement;
  }

  measure() {
    this.frame.classList.toggle("narrow-map", this.frame.clientWidth < NARROW);
    const elements = [...this.frame.querySelectorAll(".map-buttons"), ...this.frame.querySelectorAll(".map-card, .conditions, #minimap")];
    this.#cards = elements.map((element) => ({ element, ...sizeOf(element) })).filter(({ width, height }) => width && height);
    for (const card of this.#cards) card.slots = this.#slots(card);
    this.camera.shunned = this.#cards.filter(({ element }) => element.matches(".map-card, .map-buttons")).map(({ slots }) => slots[0]);
  }

  // Places the cards clear of the `fight`, and returns their boxes.
  arrange(fight, isAnyOutOfView) {
    const placed = [];
    for (const card of this.#cards) {
      const { element, slots } = card;
      const taken = [...fight, ...placed];
      const isWanted = element.id !== "minimap" || isAnyOutOfView;
      let slot = isWanted && [card.slot ?? slots[0], ...slots].find((each) => isClear(each, taken));
      if (!slot && element.matches("[data-stays], .asked-for")) slot = slots.reduce((a, b) => (covered(b, taken) < covered(a, taken) ? b : a));
      element.classList.toggle("placed", Boolean(slot));
      card.slot = slot || null;
      if (!slot) continue;
      moveTo(element, slot);
      placed.push(grown(slot, 3));
    }
    return placed;
  }

  // Lists the places along the edges, from the card's home outwards. Other corners come before the middles of edges.
  #slots({ element, width, height }) {
    const { camera } = this;
    const at = (x, y) => within(camera, { x, y, width, height }, camera.isSmall ? 6 : 12);
    const { home = "top" } = element.dataset;
    const first = at(home.includes("right") ? camera.width : home.includes("left") ? 0 : camera.width / 2, home.includes("top") ? 0 : camera.height);
    const [corners, edges] = [[at(0, 0), at(camera.width, 0), at(0, camera.height), at(camera.width, camera.height)], []];
    for (let x = width / 2 + STRIDE; x < camera.width - width / 2; x += STRIDE) edges.push(at(x, 0), at(x, camera.height));
    const maySlideDown = !element.matches(".map-card, #minimap");
    for (let y = height / 2 + STRIDE; maySlideDown && y < camera.height - height / 2; y += STRIDE) edges.push(at(0, y), at(camera.width, y));
    const nearestFirst = (slots) => slots.sort((a, b) => apart(a, first) - apart(b, first));
    return [first, ...nearestFirst(corners), ...nearestFirst(edges)];
  }
}
