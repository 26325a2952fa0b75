const BUSY = [429, 503];

// The reply, which for a failure is `{ refused, failed }`; undefined if the server cannot be reached.
export async function post(path, body) {
  let response;
  try {
    response = await fetch(path, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(10000),
    });
    const reply = (await response.json()) ?? {};
    return response.ok ? reply : { refused: reply.message ?? document.body.dataset.busy, failed: true };
  } catch {
    // A proxy in front of the server answers with a page of its own.
    return BUSY.includes(response?.status)
      ? { refused: document.body.dataset.busy, failed: true }
      : undefined;
  }
}
