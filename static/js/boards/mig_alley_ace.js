// The "Keep straight" buttons are short cuts to the menus of standing orders.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-fly]");
  const menu = button && document.querySelector(`#orders select[id$="-fly-${button.dataset.fly}"]`);
  if (!menu || button.closest("[data-sandbox]")) return;
  if (![...menu.options].some(({ value }) => value === button.value)) menu.add(new Option(button.textContent, button.value));
  menu.value = button.value;
  menu.dispatchEvent(new Event("change", { bubbles: true }));
});
