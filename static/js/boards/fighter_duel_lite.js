// A second click on the same hex flies the move, as on a chessboard. It can still be undone.

let clicked = null;

document.getElementById("map")?.addEventListener("click", ({ target }) => {
  const spot = target.closest(".destination, .aim");
  if (!spot) return;
  // The panel may have chosen another path since the first click.
  const path = document.querySelector("#decision [name=word2]:checked")?.value;
  const again = spot === clicked && spot.dataset.pick.split("|").includes(`2:${path}`);
  clicked = spot;
  // The timeout lets the decision's own listener take the pick first.
  if (again) setTimeout(() => document.querySelector("#decision .commit button")?.click());
}, { capture: true });
