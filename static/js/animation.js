// Plays a frame's script on the counters of the frame before it.

import { pieceNamed, place, poseOf, set, shape } from "./pieces.js";
import { between, eased, isStill, tween } from "./tween.js";

const HEX_MS = 130;
const LONGEST_MS = 1100;
const CALL_MS = 1400;

export class Animator {
  pace = 1;
  skipping = false;

  constructor(board) {
    this.board = board;
    this.effects = document.getElementById("effects");
    this.wakes = board.wakes;
  }

  async play(script) {
    for (const step of script) {
      if (isStill() || this.skipping) break;
      await this.#take(step);
      this.effects.replaceChildren();
    }
  }

  #take(step) {
    if (step.do === "together") return Promise.all(step.steps.map((each) => this.#take(each)));
    const piece = pieceNamed(step.piece);
    return piece && this[step.do](piece, step);
  }

  // Moves the piece through each pose in turn, for paths that turn on the way.
  trace(piece, { poses }) {
    const points = [poseOf(piece), ...poses.map(([x, y, angle]) => ({ x, y, angle }))];
    return this.#over(Math.min(HEX_MS * poses.length + 60, LONGEST_MS), (share) => {
      const along = eased(share) * poses.length;
      const leg = Math.min(Math.floor(along), poses.length - 1);
      place(piece, blend(points[leg], points[leg + 1], along - leg));
      this.board.arrange();
    });
  }

  fly(piece, { via, angle }) {
    const { x, y } = poseOf(piece);
    const points = [[x, y], ...via];
    return this.#over(HEX_MS * via.length + 60, (share) => {
      const [along, down] = curve(points, eased(share));
      place(piece, { x: along, y: down, angle });
      this.board.arrange();
    });
  }

  turn(piece, { angle }) {
    const pose = poseOf(piece);
    return this.#over(170, (share) => place(piece, { ...pose, angle: between(pose.angle, angle, eased(share)) }));
  }

  tracer(piece, { from: [x, y] }) {
    const to = poseOf(piece);
    // At no range at all, the rounds come from just astern.
    const astern = (to.angle * Math.PI) / 180;
    const [x1, y1] = Math.hypot(to.x - x, to.y - y) < 20 ? [to.x - 45 * Math.cos(astern), to.y - 45 * Math.sin(astern)] : [x, y];
    const rounds = this.#add("line", { class: "tracer", x1, y1, x2: to.x, y2: to.y });
    return this.#over(520, (share) => set(rounds, { "stroke-dashoffset": -220 * share }));
  }

  missile(piece, { from: [x1, y1] }) {
    const to = poseOf(piece);
    const smoke = this.#add("line", { class: "smoke", x1, y1 });
    const spark = this.#add("circle", { class: "spark", r: 6 });
    return this.#over(620, (share) => {
      const [x, y] = [between(x1, to.x, share ** 2), between(y1, to.y, share ** 2)];
      set(smoke, { x2: x, y2: y });
      set(spark, { cx: x, cy: y });
    });
  }

  burst(piece) {
    const { x, y } = poseOf(piece);
    const flash = this.#add("circle", { class: "burst", cx: x, cy: y });
    return this.#over(480, (share) => set(flash, { r: 8 + 42 * Math.sqrt(share), opacity: 1 - share ** 2 }));
  }

  // The words linger while play goes on.
  call(piece, { text }) {
    const { x, y } = this.board.camera.toScreen(poseOf(piece));
    const label = Object.assign(document.createElement("p"), { textContent: text });
    label.style.translate = `${x}px ${y}px`;
    document.getElementById("calls").append(label);
    label.animate({ opacity: [0, 1, 1, 1, 1, 1, 0] }, CALL_MS / this.pace).onfinish = () => label.remove();
    return this.#over(380, () => {});
  }

  #add(tag, attributes) {
    return this.effects.appendChild(shape(tag, attributes));
  }

  #over(milliseconds, draw) {
    return tween(milliseconds / this.pace, draw, () => this.skipping);
  }
}

// Returns a pose between two others, turning the shorter way round.
function blend(from, to, share) {
  const swing = ((((to.angle - from.angle) % 360) + 540) % 360) - 180;
  return { x: between(from.x, to.x, share), y: between(from.y, to.y, share), angle: from.angle + swing * share };
}

// Returns a point on the Bézier curve that a path's hexes control, so that a weave flies as a smooth line.
function curve(points, share) {
  if (points.length === 1) return points[0];
  const next = points.slice(1).map(([x, y], i) => [between(points[i][0], x, share), between(points[i][1], y, share)]);
  return curve(next, share);
}
