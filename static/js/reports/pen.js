// Drawing marks on the plan. A ring or a cross takes a tap, and an arrow takes a drag or two taps. Enter marks the middle of the map.

const LEAST_ARROW = 14; // In pixels.

export class Pen {
  tool = null;
  #from = null;

  // `draw` takes each finished mark, and `trace` an arrow that is still being drawn.
  constructor(camera, { draw, trace }) {
    Object.assign(this, { camera, draw, trace });
    const frame = camera.map.parentElement;
    // These listeners come before the map's own, which would pan it.
    const on = (type, handle) =>
      frame.addEventListener(type, (event) => {
        if (!this.tool || !camera.map.contains(event.target) || (type === "keydown" && event.key !== "Enter")) return;
        event.stopPropagation();
        handle(this.#pointOf(event), event);
      }, { capture: true });
    on("pointerdown", (point, { pointerId }) => {
      camera.map.setPointerCapture(pointerId);
      if (this.tool === "arrow") this.#from ??= point;
    });
    on("pointermove", (point) => this.#from && trace({ kind: "arrow", at: this.#from, to: point }));
    on("pointerup", (point) => this.#finish(point));
    on("keydown", (point) => (this.tool === "arrow" && !this.#from ? (this.#from = point) : this.#finish(point)));
    on("click", () => {});
  }

  take(tool) {
    [this.tool, this.#from] = [tool, null];
    this.camera.map.classList.toggle("drawing", Boolean(tool));
  }

  #finish(point) {
    const [kind, at] = [this.tool, this.#from];
    if (kind !== "arrow") return this.draw({ kind, at: point });
    if (!at) return null;
    if (Math.hypot(point[0] - at[0], point[1] - at[1]) * this.camera.view.scale < LEAST_ARROW) return this.trace({ kind: "cross", at });
    return this.draw({ kind, at, to: point });
  }

  #pointOf({ clientX, clientY }) {
    const { x, y } = clientX === undefined ? this.camera.view : new DOMPoint(clientX, clientY).matrixTransform(this.camera.map.getScreenCTM().inverse());
    return [Math.round(x), Math.round(y)];
  }
}
