// The ground is drawn once at the camera's scale, and then only slid and stretched, which costs no drawing.

const SHARPEN_MS = 160; // The ground is drawn again this long after a zoom comes to rest.

export class Ground {
  #drawnAt = null;
  #sharpening = null;

  constructor(camera) {
    this.camera = camera;
    this.element = document.getElementById("ground");
    camera.addEventListener("move", () => this.#follow());
  }

  #follow() {
    clearTimeout(this.#sharpening);
    if (!this.#drawnAt) return this.#draw();
    if (this.#drawnAt !== this.camera.view.scale) this.#sharpening = setTimeout(() => this.#draw(), SHARPEN_MS);
    this.#slide();
  }

  #draw() {
    const { board, view } = this.camera;
    this.#drawnAt = view.scale;
    Object.assign(this.element.style, { width: `${board.width * view.scale}px`, height: `${board.height * view.scale}px` });
    this.#slide();
  }

  #slide() {
    const { board, view } = this.camera;
    const { x, y } = this.camera.toScreen({ x: board.left, y: board.top });
    this.element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${view.scale / this.#drawnAt})`;
  }
}
