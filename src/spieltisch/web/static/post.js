// The reply, which for a refusal is `{ refused }`; undefined if the server cannot be reached.
export async function post(path, body) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(10000),
    });
    const reply = (await response.json()) ?? {};
    return response.ok ? reply : { refused: reply.message };
  } catch {
    return undefined;
  }
}
