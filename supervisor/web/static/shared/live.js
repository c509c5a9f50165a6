import { request, session } from "./api.js";

const SILENCE_SECONDS = 60; // the server pings every 25
const LONGEST_WAIT_SECONDS = 15;

/**
 * Listens to a stream of changes, such as "events" or "admin/events", with the session's current token.
 * `onChange` gets `{kind, id}`. `id` is null where any of that kind may have changed. After each connection, the
 * first too, it gets `{kind: null, id: null}`: anything may have changed.
 * @param {string} path
 * @param {(change: { kind: string | null, id: string | null }) => void} onChange
 * @param {() => void} [onLost] Called when an attempt to connect fails.
 * @returns {() => void} Stops listening.
 */
export function live(path, onChange, onLost) {
  let attempt = new AbortController();
  let stopped = false;
  let failures = 0;
  let refusedToken = null;

  async function listen() {
    const { token } = session;
    const own = attempt;
    let silence;
    function alive() {
      clearTimeout(silence);
      silence = setTimeout(() => own.abort(), 1000 * SILENCE_SECONDS);
    }
    const signIns = setInterval(() => token !== session.token && own.abort(), 500);
    try {
      alive();
      const response = await request("GET", path, undefined, { Accept: "text/event-stream" }, own.signal);
      for await (const change of changesIn(response, alive)) {
        failures = 0;
        onChange(change);
      }
    } catch (problem) {
      if (problem.status === 401 || problem.status === 403) refusedToken = token;
      else if (problem.code && !stopped) onLost?.();
    } finally {
      clearTimeout(silence);
      clearInterval(signIns);
      own.abort();
    }
  }

  // Over HTTP/1.1 a browser has six connections to a server, for all its tabs. So of the hidden tabs only one listens.
  async function listenInTurn() {
    if (!document.hidden) return listen();
    await navigator.locks?.request(`live ${path}`, { signal: attempt.signal }, listen).catch(() => {});
  }

  async function keepListening() {
    while (!stopped) {
      attempt = new AbortController();
      if (session.token && session.token !== refusedToken) {
        failures += 1;
        await listenInTurn();
      }
      const isWaitingForSignIn = !session.token || session.token === refusedToken;
      const seconds = isWaitingForSignIn ? 0.5 : Math.min(2 ** failures / 4, LONGEST_WAIT_SECONDS);
      attempt = new AbortController();
      // By chance, so that a restarted server is not met by all its pages at once.
      if (!stopped) await pause(seconds * (0.5 + Math.random()), attempt.signal);
    }
  }

  function startAnew() {
    failures = 0;
    attempt.abort();
  }
  document.addEventListener("visibilitychange", startAnew);
  addEventListener("online", startAnew);
  keepListening();
  return () => {
    stopped = true;
    document.removeEventListener("visibilitychange", startAnew);
    removeEventListener("online", startAnew);
    startAnew();
  };
}

/** `EventSource` cannot send a token but in the address, where logs would keep it. */
async function* changesIn(response, alive) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ; ) {
    const { value, done } = await reader.read();
    if (done) return;
    alive();
    const events = (unread + value).split("\n\n");
    unread = events.pop();
    for (const event of events) {
      const [, name, json] = event.match(/^event: (\w+)\ndata: (.*)$/) ?? [];
      if (name) yield { kind: name === "ready" ? null : name, id: JSON.parse(json).id };
    }
  }
}

function pause(seconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, 1000 * seconds);
    signal.addEventListener("abort", resolve);
  });
}
