// What the outbox gave up on. A notice leads here, since the list is empty on most days.
import { get, post, request } from "../shared/api.js";
import { Button, ErrorLine } from "../shared/controls.js";
import { Empty, When } from "../shared/display.js";
import { t } from "../shared/language.js";
import { More, usePages, useSubmit } from "../shared/loading.js";
import { html } from "../shared/ui.js";
import { ConversationLink, nameOf, Table, View } from "./layout.js";
import { useStaff } from "./staff.js";

export const undelivered = { Page: Undelivered, role: "support", unlisted: true };

function Undelivered() {
  const { recount } = useStaff();
  const listing = usePages((cursor) => get("admin/undelivered", { cursor }), [], ["undelivered"]);
  const reload = () => Promise.all([listing.reload(), recount()]);
  return html`
    <${View} name="undelivered">
      ${
        listing.items?.length > 0 &&
        html`
        <div class="card flush jobs">
          <${Table} headings=${["undelivered.what", "undelivered.why", "when", "undelivered.next"]}>
            ${listing.items.map((item) => html`<${Item} key=${item.id} item=${item} reload=${reload} />`)}
          <//>
        </div>`
      }
      <${More} of=${listing}><${Empty}>${t("empty.undelivered")}<//><//>
    <//>`;
}

function Item({ item, reload }) {
  const { run, busy, problem } = useSubmit();
  const path = `admin/undelivered/${item.id}`;
  const act = (call) => () => run(() => call().finally(reload));
  return html`
    <tr>
      <td>
        <div class="line"><strong>${nameOf(item.user)}</strong><code class="name">${item.destination} · ${item.type}</code></div>
        ${item.text && html`<p dir="auto">${item.text}</p>`}
        <p><${ConversationLink} id=${item.conversation_id} /></p>
      </td>
      <td>
        <p>${item.cause}</p>
        ${item.attempts > 1 && html`<p class="muted">${t("attempts", { count: item.attempts })}</p>`}
      </td>
      <td class="muted"><${When} time=${item.failed_at} /></td>
      <td>
        <div class="line">
          ${item.can_retry && html`<${Button} disabled=${busy} onClick=${act(() => post(`${path}/retry`))}>${t("sendAgain")}<//>`}
          <${Button} class="quiet" disabled=${busy} onClick=${act(() => request("DELETE", path))}>${t("takeOffList")}<//>
        </div>
        ${problem && html`<${ErrorLine} problem=${problem} />`}
      </td>
    </tr>`;
}
