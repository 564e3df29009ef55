// Saves a scenario's edited details before a link or a button leads away from them.

const form = document.getElementById("details");
const isEdited = (field) =>
  field.options ? field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected)) : field.value !== field.defaultValue;

document.addEventListener("click", (event) => {
  const then = event.target.closest("[data-then]")?.dataset.then;
  const fields = [...form.querySelectorAll("[name]")].filter((field) => !field.closest("#balance"));
  if (!then || !("refused" in form.dataset || fields.some(isEdited))) return;
  event.preventDefault();
  const button = Object.assign(document.createElement("button"), { name: "then", value: then, hidden: true });
  form.append(button);
  form.requestSubmit(button);
  button.remove();
});
