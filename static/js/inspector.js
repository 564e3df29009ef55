// Pointing at an aircraft or its tag, or tapping either, shows all that the tag holds: range, aspect, height and energy.

import { apart, grown, moveTo, overlap, sizeOf, within } from "./boxes.js";

export function wireInspector(camera, tags) {
  const { map } = camera;
  const card = document.getElementById("inspector");
  const hide = () => (card.hidden = true);

  function inspect({ clientX, clientY }) {
    const { left, top } = map.getBoundingClientRect();
    const point = { x: clientX - left, y: clientY - top, width: 1, height: 1 };
    const [nearest] = [...tags.placed].sort((a, b) => apart(a.anchor, point) - apart(b.anchor, point));
    const tag = tags.placed.find(({ box }) => overlap(box, point)) ?? (nearest && apart(nearest.anchor, point) < camera.radius && nearest);
    if (!tag) return hide();
    card.className = tag.element.matches(".s1") ? "s1" : "s0";
    card.replaceChildren(...tag.element.cloneNode(true).childNodes);
    card.hidden = false;
    const [size, aircraft] = [sizeOf(card), grown({ ...tag.anchor, width: 0, height: 0 }, camera.radius)];
    const overTag = within(camera, { ...tag.box, ...size }, 4);
    const beside = tags.spotFor("inspector", size, tag.anchor, [aircraft]);
    moveTo(card, overlap(overTag, aircraft) && beside ? beside : overTag);
  }

  map.addEventListener("pointermove", (event) => event.pointerType === "mouse" && (event.buttons ? hide() : inspect(event)));
  map.addEventListener("click", (event) => (event.target.closest("[data-pick]") ? hide() : inspect(event)));
  map.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && hide());
  camera.addEventListener("move", hide);
  return hide;
}
