// The coach's "Show me": makes the advised picks in the decision's form. The learner still commits.

document.getElementById("coach").addEventListener("click", ({ target }) => {
  const form = document.querySelector("#decision:not(.study)");
  if (target.id !== "show-me" || form?.elements.seq.value !== target.closest("#lesson").dataset.seq) return;
  const { words, plan, label } = target.dataset;
  form.dispatchEvent(new CustomEvent("suggest", { detail: JSON.parse(words) }));
  for (const menu of form.querySelectorAll(".energy select")) {
    const options = [...menu.options];
    menu.value = (options.find(({ value }) => plan && value === plan) ?? options.find((option) => option.defaultSelected)).value;
    menu.dispatchEvent(new Event("change", { bubbles: true }));
  }
  document.getElementById("announcer").append(Object.assign(document.createElement("p"), { textContent: `Picked: ${label}` }));
  // The picks may have been right already, so this shows what is left to do.
  const commit = form.querySelector(".commit button");
  commit.focus({ preventScroll: true });
  commit.animate({ boxShadow: ["0 0 0 0 #ffd666", "0 0 0 10px #ffd66600"] }, { duration: 700, iterations: 2 });
});
