// Writes on a radio button what the server has said of it, given the picks before it.

const element = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });

export function oddsLines([shot, risk]) {
  return Object.entries({ Shot: shot, Risk: risk }).map(([name, chance]) => {
    const line = element("small", `${name.toLowerCase()}${/^0%?$/.test(chance) ? " none" : ""}`, ` ${name} `);
    line.append(element("strong", "", chance));
    return line;
  });
}

export function describe(radio, offer) {
  const pick = radio.parentElement;
  pick.hidden = !offer;
  if (!offer) return;
  const { why, label, hint = "", odds, badge, notation } = offer;
  const name = pick.querySelector("span");
  name.dataset.usual ??= name.textContent;
  name.textContent = label ?? name.dataset.usual;
  pick.querySelector("b").textContent = hint;
  pick.classList.toggle("figured", hint.length <= 3 && Boolean(pick.querySelector("svg")));
  pick.classList.toggle("barred", Boolean(why));
  pick.classList.toggle("danger", Boolean(odds?.[2]));
  pick.title = why ?? notation ?? "";
  for (const old of pick.querySelectorAll("small, i, code")) old.remove();
  if (odds) pick.append(...oddsLines(odds));
  if (badge) pick.append(element("i", "", ` ${badge}`));
  if (notation) pick.append(element("code", "", ` ${notation}`));
  if (why) radio.setAttribute("aria-description", `Not allowed. ${why}`);
  else radio.removeAttribute("aria-description");
}
