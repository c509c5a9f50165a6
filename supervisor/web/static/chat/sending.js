// A message on its way. It is kept with its key, so that a reload or a new token sends it again and it runs once.
import { newKey, session, streamTurn } from "../shared/api.js";
import { useDraft } from "../shared/drafts.js";
import { t } from "../shared/language.js";
import { useLayoutEffect, useState } from "../shared/ui.js";
import { identity } from "./identity.js";

const MAX_CHARACTERS = 8000;
const REPLAY_MS = 12 * 3600_000; // the server remembers a key for a day
const TRIES = { in_progress: 60, offline: 2 };
const PAUSE_MS = 1500;

const awaited = new Set(); // the keys of messages whose conversation is on the page

/** Waits for a first try that is still running. A lost connection is tried once more: a reload looks like one. */
async function deliver({ body, key }, isWanted, hear) {
  for (let tries = 1; ; tries++) {
    try {
      return await streamTurn(body, key, hear);
    } catch (problem) {
      if (tries >= (TRIES[problem.code] ?? 1)) throw problem;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      if (!isWanted()) return null;
    }
  }
}

/**
 * A message that fails goes back into the box, and the same words then get the same key.
 * @param {{ id: string | null, messages: any[] }} conversation
 * @param {string | undefined} replyTo The last turn that the customer has seen.
 * @param {(text: string, turn: any) => void} onTurn
 */
export function useSending({ id, messages }, replyTo, onTurn) {
  const [text, setText] = useDraft("message");
  const [unsent, setUnsent] = useDraft(`unsent ${id}`, null);
  const [problem, setProblem] = useState(null);
  const [progress, setProgress] = useState(null);
  const sending = unsent && !unsent.hasFailed ? unsent : null;

  function send(message, { anew = false } = {}) {
    if (!message.trim() || sending) return;
    if ([...message].length > MAX_CHARACTERS) return setProblem({ message: t("tooLong") });
    const fresh = {
      key: newKey(),
      body: { message, conversation_id: id, reply_to: replyTo },
      position: messages.length,
    };
    const isRetry = !anew && unsent?.body.message === message;
    setUnsent({ ...(isRetry ? unsent : fresh), at: Date.now(), hasFailed: false });
    setText((typed) => (typed === message ? "" : typed));
    setProblem(null);
  }

  function fail(failure) {
    setUnsent({ ...sending, hasFailed: true });
    setText((typed) => [sending.body.message, typed].filter(Boolean).join("\n"));
    setProblem(failure);
  }

  const { token } = identity;
  useLayoutEffect(() => {
    if (!sending || !token) return;
    if (Date.now() - sending.at > REPLAY_MS) return fail({ message: t("problem.timeout") });
    let isCurrent = true;
    const isWanted = () => isCurrent && session.token === token;
    awaited.add(sending.key);
    setProgress(null);
    deliver(sending, isWanted, (event, data) => event === "working" && setProgress(t("working", data))).then(
      (turn) => {
        if (isWanted()) {
          setUnsent(null);
          onTurn(sending.body.message, turn);
        } else if (turn && !awaited.has(sending.key)) {
          setUnsent((now) => (now?.key === sending.key ? null : now)); // they have left, and find it in the list
        }
      },
      (failure) => isWanted() && fail(failure),
    );
    return () => {
      isCurrent = false;
      awaited.delete(sending.key);
    };
  }, [sending?.key, token]);

  // Only the reply was lost, and the transcript has brought it since.
  const since = unsent?.hasFailed ? messages.slice(unsent.position) : [];
  const copy = since.find(
    ({ role, text, turn_id }) => role === "user" && text === unsent.body.message && turn_id !== unsent.body.reply_to,
  );
  const hasArrived =
    Boolean(copy) && since.some(({ role, turn_id }) => role === "assistant" && turn_id === copy.turn_id);
  useLayoutEffect(() => {
    if (!hasArrived) return;
    setText((typed) => (`${typed}\n`.startsWith(`${copy.text}\n`) ? typed.slice(copy.text.length + 1) : typed));
    setUnsent(null);
    setProblem(null);
  }, [hasArrived]);

  return { text, setText, send, sending, problem, progress: progress ?? t("reading") };
}
