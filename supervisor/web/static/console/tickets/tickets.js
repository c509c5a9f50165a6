// The queues, and beside them the chosen ticket.
import { get } from "../../shared/api.js";
import { Badge, Empty, When } from "../../shared/display.js";
import { t } from "../../shared/language.js";
import { More, usePages } from "../../shared/loading.js";
import { html } from "../../shared/ui.js";
import { nameOf, Row, Split, View } from "../layout.js";
import { Holder } from "./holder.js";
import { Pane } from "./pane.js";

const TABS = ["waiting", "mine", "unassigned", "active", "closed"];

export const tickets = { role: "support", tabs: TABS, Page: Tickets, urgent: true };

function Tickets({ tab, id }) {
  const filter = tab === "closed" ? { status: tab } : { queue: tab, order: "oldest" };
  const queue = usePages((cursor) => get("admin/tickets", { ...filter, cursor }), [tab], ["ticket"]);
  const list = html`
    ${queue.items?.map((each) => html`<${Entry} key=${each.id} ticket=${each} tab=${tab} current=${each.id === id} />`)}
    <${More} of=${queue}><${Empty}>${t("empty.tickets")}<//><//>`;
  const pane = id
    ? html`<${Pane} key=${id} id=${id} back="#tickets/${tab}" onChanged=${queue.reload} />`
    : html`<${Empty} icon="tickets">${t("pickTicket")}<//>`;
  return html`
    <${View} name="tickets" tabs=${TABS} tab=${tab} counts=${queue.pages?.[0].counts} full>
      <${Split} list=${list} chosen=${id}>${pane}<//>
    <//>`;
}

const Entry = ({ ticket, tab, current }) => html`
  <${Row} href="#tickets/${tab}/${ticket.id}" current=${current}>
    <div class="spread">
      <strong>${nameOf(ticket.user)}</strong>
      <span class="muted"><${When} time=${ticket.waiting_since ?? ticket.updated_at} /></span>
    </div>
    <p class="clipped" dir="auto">${ticket.subject}</p>
    <div class="line">
      ${ticket.unread > 0 && html`<span class="count">${t("ticket.unread", { count: ticket.unread })}</span>`}
      ${ticket.waiting_since && tab !== "waiting" && html`<${Badge} tone="wait">${t("tickets.waiting")}<//>`}
      <${Holder} ticket=${ticket} />
    </div>
  <//>`;
