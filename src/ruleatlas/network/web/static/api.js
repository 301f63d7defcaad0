// Talking to the server. The session is a cookie that scripts cannot read.

export const API = "/api/v1";
const RETRY_DELAYS_MS = [500, 1000, 2000, 4000, 8000];

let csrfToken = document.querySelector("meta[name=csrf-token]")?.content;

export class Refusal extends Error {
  constructor({ token, message, law }) {
    super(message.charAt(0).toUpperCase() + message.slice(1));
    this.token = token;
    this.law = law;
  }
}

export async function request(method, path, body) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = { "X-CSRF-Token": csrfToken ?? "", ...(isJson && { "Content-Type": "application/json" }) };
  const response = await fetch(path, { method, headers, body: isJson ? JSON.stringify(body) : body }).catch(
    () => null,
  );
  if (!response || response.status > 500) {
    throw new Refusal({ token: "volity.offline", message: "The server cannot be reached." });
  }

  const answer = response.status === 204 ? null : await response.json();
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/** Become a guest, unless this or another tab has a session already. True if the page had none. */
export async function ensureSession() {
  if (csrfToken) return false;
  const session = await request("GET", "/web/session");
  csrfToken = session.csrf_token ?? (await request("POST", `${API}/guests`, { cookie: true })).csrf_token;
  return true;
}

/** Call a table's referee. A call whose answer is lost is repeated under the same ID, so it counts once. */
export async function callReferee(table, method, params = {}) {
  const body = { method, params, request_id: crypto.getRandomValues(new Uint32Array(3)).join("-") };
  for (const delay of [...RETRY_DELAYS_MS, null]) {
    try {
      const reply = await request("POST", `${API}/tables/${table}/rpc`, body);
      if (reply.token !== "volity.ok") throw new Refusal(reply);
      return reply.value;
    } catch (error) {
      if (error.token !== "volity.offline" || delay === null) throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
}
