// Moves a camera by wheel, drag, pinch and keys, and the plan's camera by its buttons and the minimap too.

const DRAG_PIXELS = 6;
const KEY_PIXELS = 70;
const ZOOM = 1.3;

// The camera must have `panBy`, `zoomBy` and `follow`. Returns the commands for its buttons.
export function steerBy(map, camera) {
  const within = ({ clientX, clientY }) => {
    const { left, top } = map.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  dragAndPinch(map, camera, within);

  map.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      camera.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)), within(event));
    },
    { passive: false },
  );

  const commands = { in: () => camera.zoomBy(ZOOM), out: () => camera.zoomBy(1 / ZOOM), follow: () => camera.follow() };
  const keys = {
    ArrowLeft: () => camera.panBy(KEY_PIXELS, 0),
    ArrowRight: () => camera.panBy(-KEY_PIXELS, 0),
    ArrowUp: () => camera.panBy(0, KEY_PIXELS),
    ArrowDown: () => camera.panBy(0, -KEY_PIXELS),
    "+": commands.in,
    "=": commands.in,
    "-": commands.out,
    0: commands.follow,
  };
  map.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  return commands;
}

export function steer(camera) {
  const commands = steerBy(camera.map, camera);
  for (const button of document.querySelectorAll("[data-camera]")) {
    button.addEventListener("click", commands[button.dataset.camera]);
  }
  const followButton = document.querySelector("[data-camera=follow]");
  camera.addEventListener("move", () => (followButton.hidden = camera.following));

  const minimap = document.getElementById("minimap");
  const jump = (event) => {
    if (!event.buttons) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(minimap.getScreenCTM().inverse());
    camera.takeOver({ x, y, scale: camera.view.scale });
  };
  minimap.addEventListener("pointerdown", jump);
  minimap.addEventListener("pointermove", jump);
}

function dragAndPinch(map, camera, within) {
  const pointers = new Map();
  let dragging = false;

  map.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, within(event));
    dragging = pointers.size > 1;
  });
  map.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before || !event.buttons) return;
    const now = within(event);
    // A tap wobbles. Until it has gone some way, it may still be a click on a hex.
    if (!dragging && Math.hypot(now.x - before.x, now.y - before.y) < DRAG_PIXELS) return;
    dragging = true;
    map.setPointerCapture(event.pointerId);
    const other = [...pointers.values()].find((point) => point !== before);
    pointers.set(event.pointerId, now);
    if (other) {
      const span = ({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
      camera.zoomBy(span(now) / span(before), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
    }
    camera.panBy((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    map.addEventListener(type, ({ pointerId }) => pointers.delete(pointerId));
  }
}
