// Standing orders, which are sent as soon as one is changed.

// Returns a function that shows the server's latest menus.
export function wireOrders(panel) {
  const element = document.getElementById("orders");

  function show(html) {
    const [open, focused] = [element.querySelector("details")?.open, document.activeElement.id];
    element.innerHTML = html;
    if (open) element.querySelector("details")?.setAttribute("open", "");
    element.querySelector(`#${focused || "none"}`)?.focus();
  }

  element.addEventListener("change", async ({ target: { form } }) => {
    const reply = await fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => null);
    const answer = await reply?.json().catch(() => null);
    if (answer?.orders !== undefined) show(answer.orders);
    else form.reset();
    if (!reply?.ok) panel.refuse({ detail: answer?.detail ?? "That order could not be sent. Try again." });
  });
  return show;
}
