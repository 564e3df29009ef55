// Motion over time, for the camera and the pieces.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// Motion is skipped if the visitor asks for that, and in a hidden tab, which gets no frames.
export const isStill = () => reducedMotion.matches || document.hidden;

// Calls `draw` with a share from 0 to 1 on each frame. It stops where it is if `stop` turns true.
export function tween(milliseconds, draw, stop = () => false) {
  return new Promise((resolve) => {
    const start = performance.now();
    let frame = null;
    const tick = () => {
      cancelAnimationFrame(frame);
      const share = isStill() ? 1 : Math.min(1, (performance.now() - start) / milliseconds);
      const stopped = stop();
      if (!stopped) draw(share);
      if (share < 1 && !stopped) {
        frame = requestAnimationFrame(tick);
      } else {
        document.removeEventListener("visibilitychange", tick);
        resolve();
      }
    };
    document.addEventListener("visibilitychange", tick);
    tick();
  });
}

export const between = (from, to, share) => from + (to - from) * share;
export const eased = (share) => share * share * (3 - 2 * share);
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
