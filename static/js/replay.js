// The replay bar, and the link that names the moment in view.

import { isTyping } from "./keys.js";

export function wireReplay(table, timeline, animator) {
  const scrubber = document.getElementById("scrubber");
  const playButton = table.querySelector("[data-replay=play]");
  const skipButton = document.getElementById("skip-animation");
  const momentLink = document.getElementById("moment-link");
  const commands = {
    first: () => timeline.seek(0),
    back: () => timeline.stepBy(-1),
    play: () => (timeline.playing ? timeline.pause() : timeline.play()),
    forward: () => timeline.stepBy(1),
    last: () => {
      timeline.board.camera.follow();
      timeline.seek(timeline.latest);
    },
    recent: () => timeline.seek(Number(document.getElementById("recent").dataset.from), { play: true }),
  };
  let scrubbing = false;

  table.addEventListener("click", ({ target }) => {
    const { replay, replayFrom } = target.closest("[data-replay], [data-replay-from]")?.dataset ?? {};
    if (replay) commands[replay]();
    if (replayFrom) timeline.seek(Number(replayFrom), { play: true });
  });
  scrubber.addEventListener("input", () => {
    scrubbing = true;
    timeline.seek(scrubber.valueAsNumber);
  });
  timeline.addEventListener("shown", () => (scrubbing &&= timeline.shown !== scrubber.valueAsNumber));
  document.getElementById("pace").addEventListener("change", ({ target }) => (animator.pace = Number(target.value)));
  skipButton.addEventListener("click", () => timeline.skip());
  document.addEventListener("keydown", (event) => {
    if (isTyping(event)) return;
    if (event.key === ",") commands.back();
    if (event.key === ".") commands.forward();
    if (event.key === "Escape") timeline.skip();
  });

  const draw = () => {
    const { shown, latest, playing, supposed } = timeline;
    const live = timeline.live || Boolean(supposed);
    scrubber.max = latest;
    if (!scrubbing) scrubber.value = shown;
    playButton.ariaLabel = playing ? "Pause" : "Play";
    skipButton.hidden = !live || Boolean(supposed) || latest - shown < 2;
    table.dataset.shown = shown;
    table.toggleAttribute("data-playing", playing);
    const hasSwitched = live === table.hasAttribute("data-replaying");
    table.toggleAttribute("data-replaying", !live);
    table.toggleAttribute("data-behind", !timeline.settled && !supposed);
    if (hasSwitched) {
      timeline.board.refresh();
      timeline.board.reframe();
    }
    if (momentLink) momentLink.dataset.copy = `${momentLink.dataset.copy.split("?")[0]}?at=${shown}${timeline.sky ? "&view=3d" : ""}`;
  };
  for (const type of ["change", "view"]) timeline.addEventListener(type, draw);
  draw();
}
