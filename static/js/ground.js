// The ground is drawn once at the camera's scale, and then only slid and stretched, which costs no drawing.

const SHARPEN_MS = 160; // The ground is drawn again this long after a zoom comes to rest.

export class Ground {
  #drawn = null;
  #sharpening = null;

  // Any SVG that lies under the map and seldom changes can be the `element`.
  constructor(camera, element = document.getElementById("ground")) {
    this.camera = camera;
    this.element = element;
    camera.addEventListener("move", () => this.#follow());
  }

  // How many pixels of land lie beyond the board on each side. They fill the view wherever the camera looks.
  get #beyond() {
    return Math.max(this.camera.width, this.camera.height);
  }

  #follow() {
    clearTimeout(this.#sharpening);
    if (!this.#drawn || this.#drawn.beyond < this.#beyond) return this.#draw();
    if (this.#drawn.scale !== this.camera.view.scale) this.#sharpening = setTimeout(() => this.#draw(), SHARPEN_MS);
    this.#slide();
  }

  #draw() {
    const [{ board }, { scale }, beyond] = [this.camera, this.camera.view, this.#beyond];
    const margin = beyond / scale;
    const [x, y, width, height] = [board.left - margin, board.top - margin, board.width + 2 * margin, board.height + 2 * margin];
    this.#drawn = { x, y, scale, beyond };
    this.element.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    // The last three tell ground.css how long one unit of the map is, and where the map's origin lies.
    for (const [name, units] of Object.entries({ width, height, "--unit": 1, "--origin-x": -x, "--origin-y": -y })) {
      this.element.style.setProperty(name, `${units * scale}px`);
    }
    this.#slide();
  }

  #slide() {
    const { x, y } = this.camera.toScreen(this.#drawn);
    this.element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${this.camera.view.scale / this.#drawn.scale})`;
  }
}
