const BUSY = [429, 503];
const RESEND_MS = 700;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function timeLimit(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

// The reply, which for a failure is `{ refused, failed, status }`; undefined if the server cannot be reached.
export async function post(path, body, waitMs = 10000) {
  let response;
  try {
    response = await fetch(path, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: timeLimit(waitMs),
    });
    const reply = (await response.json()) ?? {};
    if (response.ok) return reply;
    return { refused: reply.message ?? document.body.dataset.busy, failed: true, status: response.status };
  } catch {
    // A proxy in front of the server answers with a page of its own.
    return BUSY.includes(response?.status)
      ? { refused: document.body.dataset.busy, failed: true }
      : undefined;
  }
}

// Sends until there is a reply. `onTrouble` hears when the server is out of reach, and when that is over.
export async function postUntilAnswered(path, body, onTrouble) {
  let reply = await post(path, body);
  if (reply) return reply;
  onTrouble(true);
  while (!reply) {
    await pause(RESEND_MS);
    reply = await post(path, body);
  }
  onTrouble(false);
  return { ...reply, resent: true };
}
