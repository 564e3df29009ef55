// A roster's preview redraws itself when the organiser changes how it is read, and counts the ticked rows.

const preview = () => document.getElementById("preview");
let asked = 0;

function dress() {
  document.getElementById("update").hidden = true;
  const button = document.getElementById("import");
  const count = preview().querySelectorAll("[name=row]:checked").length;
  if (!button) return;
  button.textContent = `Import ${count} ${count === 1 ? "person" : "people"}`;
  button.disabled = count === 0 || preview().ariaBusy === "true";
}

async function redraw() {
  const turn = ++asked;
  preview().ariaBusy = "true";
  const answer = await fetch(location.href, { method: "POST", body: new FormData(preview()) }).catch(() => null);
  const page = new DOMParser().parseFromString((await answer?.text()) ?? "", "text/html");
  if (turn !== asked) return;
  const fresh = page.getElementById("preview");
  // Posting the form in the ordinary way shows the reason why no preview came.
  if (!fresh) return preview().submit();
  // Rows may have been ticked or unticked while the answer was on its way.
  for (const box of fresh.querySelectorAll("[name=row]")) {
    box.checked = preview().querySelector(`[name=row][value="${box.value}"]`)?.checked ?? box.checked;
  }
  const focused = document.activeElement.id;
  preview().replaceWith(fresh);
  document.getElementById(focused)?.focus({ preventScroll: true });
  dress();
}

if (preview()) {
  dress();
  document.addEventListener("change", ({ target }) => {
    if (target.form !== preview()) return;
    if (target.name !== "row") redraw();
    dress();
  });
}
