import { knows, t } from "./language.js";

// Relative to this file, so that the pages work under any path behind a proxy.
const BASE = new URL("../../v1/", import.meta.url);

const READ_SECONDS = 15;
const WRITE_SECONDS = 60; // a decision waits for its tool
const TURN_SILENCE_SECONDS = 90;

/** @type {{ token: string | null, onRefused: (problem: Problem) => void }} */
export const session = { token: null, onRefused() {} };

/** A failed request. Its message is fit to show. `status` is 0 where no answer came. */
export class Problem extends Error {
  /** @param {{ code: string, status?: number, detail?: string }} body */
  constructor(body) {
    super(knows(`problem.${body.code}`) ? t(`problem.${body.code}`) : body.detail);
    this.status = body.status ?? 0;
    this.code = body.code;
    /** @type {Record<string, any>} */
    this.body = body;
  }
}

/**
 * Runs `work`, and aborts its signal when `seconds` pass. `work` may start them anew with `alive()`.
 * @template T
 * @param {number} seconds
 * @param {(signal: AbortSignal, alive: () => void) => Promise<T>} work
 */
async function within(seconds, work) {
  const limit = new AbortController();
  let timer;
  function alive() {
    clearTimeout(timer);
    timer = setTimeout(() => limit.abort(), 1000 * seconds);
  }
  alive();
  try {
    return await work(limit.signal, alive);
  } catch (problem) {
    throw limit.signal.aborted ? new Problem({ code: "timeout" }) : problem;
  } finally {
    clearTimeout(timer);
  }
}

/** @returns {never} */
function offline() {
  throw new Problem({ code: "offline" });
}

/**
 * Gives the response once its headers are in. It has no time limit but `signal`.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @param {AbortSignal} [signal]
 */
export async function request(method, path, body, headers = {}, signal = undefined) {
  const { token } = session;
  const response = await fetch(new URL(path, BASE), {
    method,
    signal,
    body: body && JSON.stringify(body),
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json", ...headers },
  }).catch(offline);
  if (response.ok) return response;
  const told = await response.json().catch(() => null);
  const problem = new Problem({ ...(told?.code ? told : { code: "unavailable" }), status: response.status });
  // A late answer to an earlier token must not end a newer sign-in.
  if (response.status === 401 && token === session.token) session.onRefused(problem);
  throw problem;
}

/** @returns {Promise<any>} */
function call(method, path, body, headers) {
  return within(method === "GET" ? READ_SECONDS : WRITE_SECONDS, async (signal) => {
    const response = await request(method, path, body, headers, signal);
    const text = await response.text().catch(offline);
    return text ? JSON.parse(text) : null;
  });
}

/** @param {string} path @param {Record<string, any>} query Empty values are left out, and a list repeats its name. */
function withQuery(path, query) {
  const given = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, value]] : [])),
  );
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** @param {string} path @param {Record<string, any>} [query] */
export const get = (path, query = {}) => call("GET", withQuery(path, query));
/** @param {string} path @param {object} [body] @param {Record<string, string>} [headers] */
export const post = (path, body, headers) => call("POST", path, body, headers);
/** @param {string} path @param {object} body */
export const put = (path, body) => call("PUT", path, body);
/** @param {string} path */
export const remove = (path) => call("DELETE", path);

/** Saves a route's answer as the file `name`. A plain link could not carry the token. */
export async function download(path, query, name) {
  const file = await within(WRITE_SECONDS, async (signal) => {
    const response = await request("GET", withQuery(path, query), undefined, {}, signal);
    return response.blob().catch(offline);
  });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** For an `Idempotency-Key`. `crypto.randomUUID` is missing on a page served over plain HTTP. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Posts a message, tells `hear` of each event, and gives the finished turn. */
export function streamTurn(body, key, hear) {
  return within(TURN_SILENCE_SECONDS, async (signal, alive) => {
    const headers = { Accept: "text/event-stream", "Idempotency-Key": key };
    const response = await request("POST", "chat", body, headers, signal);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = ""; ; ) {
      const { value, done } = await reader.read().catch(offline);
      if (done) offline();
      alive();
      const events = (unread + value).split("\n\n");
      unread = events.pop();
      for (const event of events) {
        const [, name, json] = event.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
        if (name === "done") return JSON.parse(json);
        if (name === "error") throw new Problem(JSON.parse(json));
        if (name) hear(name, JSON.parse(json));
      }
    }
  });
}
