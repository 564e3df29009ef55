// The hint: asks what the ace would do, and picks it in the decision's form. The player still commits.

const table = document.getElementById("table");
const [button, says] = ["ask-for-hint", "hint"].map((id) => document.getElementById(id));
const decision = () => document.querySelector("#decision:not(.study)");

button.addEventListener("click", async () => {
  const form = decision();
  if (!form || button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  says.textContent = "The ace is thinking…";
  const answer = await fetch(`${table.dataset.url}/hint/${form.elements.seq.value}`, { method: "POST", body: new FormData(form) })
    .then((response) => response.json())
    .catch(() => ({ detail: "The ace could not be reached. Try again." }));
  button.ariaDisabled = "false";
  if (form !== decision()) return;
  says.textContent = answer.detail ?? `The ace would choose: ${answer.label}`;
  if (answer.words?.length) form.dispatchEvent(new CustomEvent("suggest", { detail: answer.words }));
});

table.addEventListener("settled", () => says.replaceChildren());
