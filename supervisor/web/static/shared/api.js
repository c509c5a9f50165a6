import { knows, t } from "./language.js";

// Relative to this file, so that the pages work under any path behind a proxy.
const BASE = new URL("../../v1/", import.meta.url);

export const session = { token: null, onRefused() {} };
let quietUntil = 0;

class Problem extends Error {
  constructor({ status = 0, code, detail }) {
    super(knows(`problem.${code}`) ? t(`problem.${code}`) : detail);
    Object.assign(this, { status, code });
  }
}

export async function request(method, path, body, headers = {}) {
  const response = await fetch(new URL(path, BASE), {
    method,
    body: body && JSON.stringify(body),
    headers: { Authorization: `Bearer ${session.token}`, "Content-Type": "application/json", ...headers },
  }).catch(offline);
  if (response.ok) return response;
  const problem = new Problem(await response.json().catch(() => ({ status: response.status, code: "unavailable" })));
  if (response.status === 429) quietUntil = Date.now() + 1000 * Math.min(response.headers.get("Retry-After"), 60); // a limit for the day leaves reading open
  if (response.status === 401) session.onRefused(problem);
  throw problem;
}

function offline() {
  throw new Problem({ code: "offline" });
}

const parsed = (response) => (response.status === 204 ? null : response.json().catch(offline));
export const post = (path, body) => request("POST", path, body).then(parsed);
export const put = (path, body) => request("PUT", path, body).then(parsed);

export function get(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value);
  return request("GET", given.length ? `${path}?${new URLSearchParams(given)}` : path).then(parsed);
}

/** Posts a message, tells `hear` of each event, and gives the finished turn. */
export async function streamTurn(body, key, hear) {
  const response = await request("POST", "chat", body, { Accept: "text/event-stream", "Idempotency-Key": key });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ; ) {
    const { value, done } = await reader.read().catch(offline);
    if (done) offline();
    const events = (unread + value).split("\n\n");
    unread = events.pop();
    for (const event of events) {
      const [, name, json] = event.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
      if (name === "done") return JSON.parse(json);
      if (name === "error") throw new Problem(JSON.parse(json));
      if (name) hear(name, JSON.parse(json));
    }
  }
}

/** Runs `work` whenever `seconds()` have passed, and on coming back to the tab. Never while hidden or rate-limited. */
export function poll(work, seconds) {
  let last = Date.now();
  let running = false;
  async function runAfter(wait) {
    if (running || document.hidden || !session.token || Date.now() < Math.max(last + 1000 * wait, quietUntil)) return;
    running = true;
    try {
      await work();
    } finally {
      [running, last] = [false, Date.now()];
    }
  }
  setInterval(() => runAfter(seconds()), 500);
  document.addEventListener("visibilitychange", () => runAfter(2));
}
