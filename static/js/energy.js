// Fills the bar of speed or energy, from the values that the server gave or from the settings that the player has planned.

import { clamp } from "./tween.js";

// `planned` holds the settings that the player has chosen, by their menus' names. Each is kept wherever it is still offered.
export function drawEnergy(form, planned) {
  for (const energy of form.querySelectorAll(".energy")) {
    const menus = [...energy.querySelectorAll("select")];
    for (const menu of menus) {
      if ([...menu.options].some(({ value }) => value === planned[menu.name])) menu.value = planned[menu.name];
    }
    const values = energy.dataset.values.split(" ").map(Number);
    menus.forEach((menu, index) => (values[index] = Number(menu.selectedOptions[0].dataset.value)));
    let start = 0;
    for (const zone of energy.querySelectorAll("li")) {
      const end = Number(zone.dataset.end);
      const share = (value) => `${100 * clamp((value - start) / (end - start), 0, 1)}%`;
      zone.style.flexGrow = end - start;
      zone.style.setProperty("--solid", share(Math.min(...values)));
      zone.style.setProperty("--hatched", share(Math.max(...values)));
      zone.classList.toggle("reached", values[0] > start && values[0] <= end);
      start = end;
    }
  }
}
