import { get } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { badge, when } from "../shared/parts.js";
import { Approval, evidence } from "./approval.js";
import { CHORD } from "./keyboard.js";
import { conversationLink, empty, header, nameOf, paged, table } from "./parts.js";

const QUEUES = { waiting: { status: "pending", approver: "admin" }, unknown: { status: "unknown" } };
const TABS = [...Object.keys(QUEUES), "history"];
const SHOWN = 200;
const LOOKUPS_A_POLL = 3;

export const approvals = {
  role: "approver",
  tabs: TABS,
  open: (tab, app) => (tab === "history" ? history(app) : queue(tab, app)),
};

/** Oldest first, and new ones join at the end. */
async function queue(tab, { profile, recount }) {
  const [list, foot, cards] = [h(".stack"), h(""), new Map()];
  async function refresh() {
    const page = await get("admin/actions", { ...QUEUES[tab], limit: SHOWN });
    const unseen = () => page.items.toReversed().filter(({ id }) => !cards.has(id));
    const earlier = await rejectedBefore(unseen()); // first, so that no card grows under the pointer
    for (const action of unseen()) {
      cards.set(action.id, new Approval(action, earlier.get(action.repeat_of), profile, recount));
      list.append(cards.get(action.id).element);
    }
    fill(foot, !cards.size && empty(t(`empty.${tab}`)), page.next && h("p.muted", t("onlyNewest", { count: SHOWN })));
    const listed = new Set(page.items.map(({ id }) => id));
    const gone = [...cards.values()].filter(({ action }) => [QUEUES[tab].status, "running", "settling"].includes(action.status) && !listed.has(action.id));
    for (const card of gone.slice(-LOOKUPS_A_POLL)) await card.refresh();
  }
  await refresh();
  const element = h(".view", header("approvals", TABS, tab), tab === "waiting" && h("p.muted.keys", t("keys", { chord: CHORD })), list, foot);
  return { element, refresh, onKey: (code) => press(code, [...list.children]) };
}

/** By id, the requests that these repeat. */
async function rejectedBefore(actions) {
  const ids = new Set(actions.map((action) => action.repeat_of).filter(Boolean));
  return new Map(await Promise.all([...ids].map(async (id) => [id, await get(`admin/actions/${id}`).catch(() => null)])));
}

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

async function history({ profile }) {
  const row = (action) =>
    h("tr",
      h("td", h("details", h("summary", action.summary), h(".stack",
        evidence(action),
        action.result && h("p.muted", action.result.message),
        conversationLink(profile, action.conversation_id),
      ))),
      h("td", nameOf(action.user)),
      h("td", badge("action", action.status)),
      h("td", { "data-label": action.decided_by && t("decider") }, action.decided_by),
      h("td.muted", when(action.decided_at ?? action.created_at)),
    );
  const body = h("tbody");
  const foot = await paged(body, (cursor) => get("admin/actions", { cursor }), row, () => empty(t("empty.history")));
  const rows = body.children.length > 0 && h(".card.flush.history", table(["request", "user", "status", "decider", "when"], body));
  return { element: h(".view", header("approvals", TABS, "history"), rows, foot) };
}
