import { get, post } from "../shared/api.js";
import { button, fill, form, h, messageBox } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { badge, when } from "../shared/parts.js";
import { keepDraft, saveDraft } from "./drafts.js";
import { backLink, conversationLink, empty, header, markCurrent, message, nameOf, paged, reporting } from "./parts.js";

const TABS = ["active", "closed"];
const SHOWN = 200;
const POLLS_A_LISTING = 4;

export const tickets = { role: "support", tabs: TABS, open };

async function open(tab, app) {
  const [list, pane] = [h(""), h("section.card.pane")];
  const row = (ticket) =>
    h("a.row", { href: `#tickets/${tab}/${ticket.id}` },
      h(".spread", h("strong", nameOf(ticket.user)), h("span.muted", when(ticket.opened_at))),
      h("p.clipped", ticket.subject),
      h(".line", badge("ticket", ticket.status), h("span.muted", ticket.staff)),
    );
  let foot = h("");
  let listed, current, polls = 0;

  async function relist() {
    if (tab === "closed") return;
    const pages = await Promise.all(["open", "joined"].map((status) => get("admin/tickets", { status, limit: SHOWN })));
    if (listed === JSON.stringify(pages)) return;
    listed = JSON.stringify(pages);
    const focused = list.contains(document.activeElement) && document.activeElement.hash;
    fill(list, pages.map((page) => page.items.toReversed().map(row)));
    fill(foot, !list.children.length && empty(t("empty.tickets")), pages.some((page) => page.next) && h("p.muted.foot", t("onlyNewest", { count: SHOWN })));
    markCurrent(list, location.hash);
    [...list.children].find((link) => link.hash === focused)?.focus();
  }

  if (tab === "closed") foot = await paged(list, (cursor) => get("admin/tickets", { status: tab, cursor }), row, () => empty(t("empty.tickets")));
  await relist();
  const split = h(".split", h(".card.flush.listing", list, foot), pane);
  return {
    element: h(".view.full", header("tickets", TABS, tab), split),
    async select(id) {
      split.classList.toggle("chosen", Boolean(id));
      markCurrent(list, location.hash);
      current = id && ticketPane(id, tab, app.profile, () => Promise.all([relist(), app.recount()]));
      fill(pane, current ? current.parts : empty(t("pickTicket"), "tickets"));
      if (current) await current.refresh();
    },
    async refresh(countsChanged) {
      if (countsChanged || ++polls % POLLS_A_LISTING === 0) await relist();
      if (current) await current.refresh();
    },
  };
}

function ticketPane(id, tab, profile, changed) {
  const path = `admin/tickets/${id}`;
  const [top, log, box] = [h(".pane-top"), h(".pane-log", { role: "log", tabindex: 0, "aria-label": t("transcript") }), messageBox(t("answer"))];
  let read = 0;
  let state, sending;
  keepDraft(box, profile, id);

  const send = reporting(async () => {
    const text = box.value;
    if (!text.trim() || sending) return;
    sending = true;
    await post(`${path}/messages`, { text }).finally(() => (sending = false));
    if (box.value.startsWith(text)) box.setRangeText("", 0, text.length); // what was typed meanwhile stays
    saveDraft(box);
    await Promise.all([refresh(), changed()]);
  });
  const close = reporting(async () => {
    await post(`${path}/close`);
    await Promise.all([refresh(), changed()]);
  });
  const composer = form(".pane-bottom", send, { hidden: true }, box, h("button.primary", t("send")));

  async function refresh() {
    const cursor = read;
    const { ticket, messages, next } = await get(path, { cursor });
    if (cursor !== read) return;
    read += messages.length;
    log.append(...messages.map((said) => message(said)));
    if (messages.length) log.scrollTop = log.scrollHeight;
    if (state !== (state = `${ticket.status} ${ticket.staff}`)) {
      composer.hidden = ticket.status === "closed" && !box.value && box !== document.activeElement;
      fill(top,
        backLink(`#tickets/${tab}`),
        h(".grow", h("h2", nameOf(ticket.user)), h("p.muted.line", badge("ticket", ticket.status), ticket.staff && h("span", ticket.staff), conversationLink(profile, id))),
        ticket.status !== "closed" && button("", close, t("closeTicket")),
      );
    }
    if (next) await refresh();
  }
  return { parts: [top, log, composer], refresh };
}
