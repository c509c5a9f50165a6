// A conversation as the server has it, and the order in which it is shown. The browser stores none of it.
import { get } from "../shared/api.js";

const OPEN = ["pending", "running", "settling", "unknown"];

const byId = (items, name = "id") => Object.fromEntries(items.map((item) => [item[name], item]));

/** `early` holds the customer's messages that were answered here, and are not yet among `messages`. */
export const blank = (id) => ({ id, isRead: !id, messages: [], early: [], turns: {}, actions: {}, ticket: null });

/** Reads what has been added, and how the open actions stand. That marks the conversation as read. */
export async function readOn(before) {
  const path = `conversations/${before.id}`;
  let { messages, turns, actions, ticket } = before;
  for (let more = true; more; ) {
    const cursor = messages.length;
    const page = await get(path, { cursor });
    if (page.messages.some(({ turn_id }) => turn_id && !turns[turn_id])) {
      const past = await get(`${path}/turns`, { cursor });
      turns = { ...byId(past.turns, "turn_id"), ...turns };
      actions = { ...actions, ...byId(past.actions) };
    }
    [messages, ticket, more] = [[...messages, ...page.messages], page.ticket, Boolean(page.next)];
  }
  const open = Object.values(before.actions).filter(({ status }) => OPEN.includes(status));
  actions = { ...actions, ...byId(await Promise.all(open.map(({ id }) => get(`actions/${id}`)))) };
  return { ...before, isRead: true, messages, turns, actions, ticket };
}

/** With a turn that has just been answered. A replayed one can be older than the actions that were read. */
export function withTurn(before, text, { actions, ...turn }) {
  const { turn_id, conversation_id } = turn;
  const known = before.turns[turn_id] ? before.actions : {};
  return {
    ...before,
    id: conversation_id,
    early: [...before.early.filter((each) => each.turn_id !== turn_id), { role: "user", text, turn_id }],
    turns: { ...before.turns, [turn_id]: { ...turn, action_ids: actions.map(({ id }) => id) } },
    actions: { ...before.actions, ...byId(actions), ...known },
  };
}

/**
 * Each entry is a `message`. A customer's has its `turn`, and the ids of the `cards` that stand below the reply.
 * While a message is on its way, its copy in the transcript is left out: `unsent` stands for it.
 */
export function entriesOf({ messages, early, turns, actions }, unsent) {
  const isEarly = (message) => early.some(({ turn_id }) => turn_id === message.turn_id);
  const copy = unsent ? messages.findIndex((m, at) => at >= unsent.position && m.role === "user" && !isEarly(m)) : -1;
  const all = copy < 0 ? [...messages] : messages.filter((m, at) => at < copy || m.role === "staff");
  const said = new Set(all.filter(({ role }) => role === "user").map(({ turn_id }) => turn_id));
  for (const message of early.filter(({ turn_id }) => !said.has(turn_id))) {
    const later = all.findIndex(({ turn_id }) => turn_id > message.turn_id); // ids sort by time
    all.splice(later < 0 ? all.length : later, 0, message);
  }
  const entries = all
    .filter((message, at) => !isInAReply(message, all.slice(0, at), all.slice(at), turns))
    .map((message) => ({ message, turn: message.role === "user" && turns[message.turn_id], cards: [] }));
  for (const { id } of Object.values(actions)) {
    const naming = entries.filter(({ turn }) => turn?.action_ids?.includes(id));
    (naming.findLast(({ turn }) => turn.status === "needs_confirmation") ?? naming[0])?.cards.push(id);
  }
  return entries;
}

/** A turn's reply holds its message in the transcript, and the outcomes that were told while it ran. */
function isInAReply({ role, turn_id, action_id, text, at }, before, after, turns) {
  if (role !== "assistant") return false;
  if (!action_id) return Boolean(turns[turn_id]);
  const tells = (said) =>
    turns[said?.turn_id]?.action_ids.includes(action_id) && turns[said.turn_id].reply.includes(text);
  const isSaid = (message) => message.role === "user";
  const next = after.find(isSaid);
  const ranThen =
    tells(next) && next.at && Date.parse(next.at) - Date.parse(at) <= 1000 * turns[next.turn_id].usage.seconds + 1;
  return Boolean(tells(before.findLast(isSaid)) || ranThen);
}
