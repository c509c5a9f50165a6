// Open actions, oldest first. New ones join at the end and decided ones stay, so that none slides under the pointer.
import { Empty } from "../../shared/display.js";
import { t } from "../../shared/language.js";
import { More, usePages } from "../../shared/loading.js";
import { html, useRef } from "../../shared/ui.js";
import { CHORD, useShortcuts } from "../keyboard.js";
import { Card } from "./card.js";
import { listActions } from "./requests.js";

export const QUEUES = {
  waiting: { status: "pending", approver: "admin" },
  running: { status: ["running", "settling"] },
  stuck: { stuck: true },
  unknown: { status: "unknown" },
};

/** By the key's place, so that it works with a Korean layout too. None of these decides. */
function press(code, cards) {
  const at = cards.findIndex((card) => card.contains(document.activeElement));
  const moves = {
    KeyJ: () => cards[at + 1]?.focus(),
    KeyK: () => cards[Math.max(at - 1, 0)]?.focus(),
    KeyA: () => cards[at]?.querySelector(".approve")?.focus(),
    KeyR: () => cards[at]?.querySelector(".reject")?.click(),
  };
  moves[code]?.();
  return code in moves;
}

export function Queue({ name }) {
  const queue = usePages((cursor) => listActions({ ...QUEUES[name], order: "oldest", cursor }), [], ["action"]);
  const listed = new Map(queue.items?.map((action) => [action.id, action]));
  const seen = useRef(new Set()).current;
  for (const id of listed.keys()) seen.add(id);
  const list = useRef(/** @type {HTMLElement} */ (null));
  useShortcuts((code) => press(code, [...list.current.children]));
  return html`
    <p class="muted ${name === "waiting" ? "keys" : ""}">${t(`queueHint.${name}`, { chord: CHORD })}</p>
    <div class="stack" ref=${list}>
      ${[...seen].map((id) => html`<${Card} key=${id} id=${id} listed=${listed.get(id)} />`)}
    </div>
    <${More} of=${queue}>${!seen.size && html`<${Empty}>${t(`empty.${name}`)}<//>`}<//>`;
}
