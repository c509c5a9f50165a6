import { get } from "../shared/api.js";
import { fill, form, h } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { badge, sources, trace, when } from "../shared/parts.js";
import { backLink, empty, header, markCurrent, message, nameOf, paged, reporting } from "./parts.js";

export const conversations = { role: "support", open };

export const thumbBadge = ({ feedback }) => feedback && badge("", feedback === "up" ? "ok" : "error", t(`thumb.${feedback}`));

async function open() {
  const field = (name, maxlength) => h("input", { type: "search", maxlength, placeholder: t(name), "aria-label": t(name) });
  const [words, user] = [field("searchWords", 200), field("searchUser", 255)];
  const [listing, pane] = [h(".card.flush.listing"), h("section.card.pane")];

  async function search() {
    const query = { q: words.value.trim(), user: user.value.trim() };
    if (/^[0-9a-f]{32}$/.test(query.q)) return location.assign(`#conversations/${query.q}`);
    const [list, seen] = [h(""), new Set()];
    const row = (turn) =>
      !seen.has(turn.conversation_id) && seen.add(turn.conversation_id) &&
      h("a.row", { href: `#conversations/${turn.conversation_id}` },
        h(".spread", h("strong", nameOf(turn.user)), h("span.muted", when(turn.created_at))),
        h("p.clipped", turn.message),
        h(".line", badge("turn", turn.status), thumbBadge(turn)),
      );
    const nothing = (page) => empty(t(page.next ? "empty.soFar" : "empty.search"), "conversations");
    fill(listing, list, await paged(list, (cursor) => get("admin/conversations", { ...query, cursor }), row, nothing));
  }

  await search();
  const split = h(".split", listing, pane);
  const searchForm = form(".search", reporting(search), { role: "search" }, words, user, h("button", t("search")));
  return {
    element: h(".view.full", header("conversations"), searchForm, split),
    async select(id) {
      split.classList.toggle("chosen", Boolean(id));
      markCurrent(listing, location.hash);
      const [top, log] = [h(".pane-top", backLink("#conversations")), h(".pane-log", { tabindex: 0, role: "group", "aria-label": t("transcript") })];
      fill(pane, id ? [top, log] : empty(t("pickConversation"), "chat"));
      if (id) await showTraces(id, top, log);
    },
  };
}

/** Each trace stands between the message and its reply. */
async function showTraces(id, top, log) {
  const turns = new Map();
  const row = (said) => {
    const turn = turns.get(said.turn_id);
    if (turn && said.role === "user") return h(".stack", message(said), trace(turn));
    return message(said, turn && [sources(turn.citations), thumbBadge(turn)]);
  };
  async function fetchPage(cursor) {
    const page = await get(`admin/conversations/${id}`, { cursor });
    page.turns.forEach((turn) => turns.set(turn.id, turn));
    if (!cursor) top.append(h(".grow", h("h2", nameOf(page.user)), h("code.muted", id)));
    return { items: page.messages, next: page.next };
  }
  const list = log.appendChild(h(".stack"));
  log.append(await paged(list, fetchPage, row, () => null));
}
