// Decides when the front page plays its fight. Nothing is fetched until the page has been in view for a while, so a first move never waits for it.

const WAIT_MS = 2500;

const hero = document.querySelector(".hero");
const button = document.getElementById("showpiece-switch");
let isWanted = !navigator.connection?.saveData && !matchMedia("(prefers-reduced-motion: reduce)").matches;
let [isInView, cinema, waiting] = [false, null, 0];
const isOn = () => isWanted && isInView && !document.hidden;

async function update() {
  if (!isWanted) button.textContent = "Show a fight";
  if (!isOn()) return;
  try {
    button.textContent = "Pause";
    const { Cinema } = await import("./sky/cinema.js");
    cinema ??= new Cinema(hero);
    if (await cinema.play(isOn)) want(false);
  } catch {
    // The still picture stays, and the button tries again.
    want(false);
  }
}

function want(value) {
  clearTimeout(waiting);
  isWanted = value;
  update();
}

function later() {
  clearTimeout(waiting);
  waiting = setTimeout(update, cinema ? 0 : WAIT_MS);
}

button.hidden = false;
button.addEventListener("click", () => want(button.textContent !== "Pause"));
document.addEventListener("submit", () => want(false));
document.addEventListener("visibilitychange", later);
new IntersectionObserver((entries) => {
  isInView = entries.at(-1).isIntersecting;
  later();
}).observe(hero.querySelector(".hero-art"));
