// The board as a whole: swaps in a position, and keeps the tags, the profile and the minimap in step with it.

import { Camera } from "./camera.js";
import { steer } from "./gestures.js";
import { Ground } from "./ground.js";
import { allPieces, pieceNamed, poseOf, set, shape } from "./pieces.js";
import { Profile } from "./profile.js";
import { Tags } from "./tags.js";

const DOTS_ACROSS = 22; // This many dots would span the minimap.

export class Board {
  mover = null; // The piece that this player last decided for, which the camera stays with.

  constructor(table) {
    this.table = table;
    this.camera = new Camera(document.getElementById("map"));
    new Ground(this.camera);
    this.tags = new Tags(this.camera);
    this.profile = new Profile(this.camera);
    this.camera.addEventListener("move", () => this.arrange());
    new ResizeObserver(() => this.#refresh()).observe(this.camera.map.parentElement);
    steer(this.camera);
    this.reframe({ atOnce: true });
  }

  // htmx morphs the page at once; only the settling that follows is asynchronous.
  swap(html) {
    htmx.swap({ sourceElement: this.table, target: this.table, swap: "none", text: html });
    this.#refresh();
  }

  reframe(options) {
    const own = this.table.hasAttribute("data-replaying") ? null : pieceNamed(this.mover);
    const { map } = this.camera;
    const marks = this.table.hasAttribute("data-replaying") ? [] : map.querySelectorAll(".destination, .aim");
    const wanted = [...allPieces(), ...map.querySelectorAll("[data-keep-in-view]")];
    this.camera.frame([...(own ? [own] : []), ...marks].map(poseOf), wanted.map(poseOf), options);
  }

  arrange() {
    if (!this.camera.box) return;
    this.tags.arrange();
    this.profile.arrange(this.mover);
    set(document.querySelector("#minimap > rect"), this.camera.box);
  }

  #refresh() {
    this.tags.measure();
    this.profile.measure();
    this.arrange();
    const size = this.camera.board.width / DOTS_ACROSS;
    const dots = allPieces().map((piece) => {
      const { x, y } = poseOf(piece);
      const side = piece.classList.contains("s0") ? { class: "s0", rx: size } : { class: "s1" };
      return shape("rect", { x: x - size / 2, y: y - size / 2, width: size, height: size, ...side });
    });
    document.querySelector("#minimap g").replaceChildren(...dots);
  }
}
