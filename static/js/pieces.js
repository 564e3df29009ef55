// The counters on the map, as the server drew them.

const SVG = "http://www.w3.org/2000/svg";

export const pieceNamed = (name) => document.getElementById(`piece-${name}`);
export const allPieces = () => [...document.querySelectorAll("#pieces .piece")];
export const nameOf = (piece) => piece.id.replace("piece-", "");

// Reads an element's translate and rotate, in the map's own units.
export function poseOf(element) {
  const [x, y, angle = 0] = element.getAttribute("transform").match(/-?[\d.]+(e-?\d+)?/g).map(Number);
  return { x, y, angle };
}

export function place(piece, { x, y, angle }) {
  piece.setAttribute("transform", `translate(${x} ${y})rotate(${angle})`);
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export const shape = (tag, attributes) => set(document.createElementNS(SVG, tag), attributes);
