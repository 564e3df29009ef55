// Requests to routes that answer in JSON, and the making of the elements that show their answers.

const PATIENCE_MS = 20000;

// Gets from an address, or posts `data` to it. A failure rejects with an error that a player can read, which has the answer's `status` if any came.
export async function ask(address, data) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.value;
  const body = data && JSON.stringify(data);
  // A request that is kept alive outlasts its page, but browsers allow only 64 KB of those at once.
  const keepalive = document.hidden && body?.length < 15000;
  const posting = data && { method: "POST", headers: { "Content-Type": "application/json", "X-CSRFToken": token }, body, keepalive };
  const reply = await fetch(address, { ...posting, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  const answer = await reply?.json().catch(() => null);
  if (reply?.ok && answer !== null) return answer;
  const usual = reply?.status === 403 ? "The site refused that. You may have been signed out, or banned." : "The site could not be reached.";
  throw Object.assign(new Error(answer?.detail ?? usual), { status: reply?.status });
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
