// Who has a ticket, and giving it to someone else.
import { get } from "../../shared/api.js";
import { Confirm, Field } from "../../shared/controls.js";
import { t } from "../../shared/language.js";
import { Progress, useLoad, useSubmit } from "../../shared/loading.js";
import { html, useState } from "../../shared/ui.js";
import { useStaff } from "../staff.js";

export function Holder({ ticket: { status, assignee, assignee_name: name, left_by } }) {
  const { user } = useStaff();
  let words = assignee === user ? t("ticket.yours") : t("ticket.heldBy", { name });
  if (!assignee) words = left_by ? t("ticket.leftBy", { name: left_by }) : t("tickets.unassigned");
  if (status === "closed") words = name;
  return html`<span class="muted">${words}</span>`;
}

/** `assign` is given the colleague's id. */
export function AssignDialog({ assignee, assign, onDone }) {
  const team = useLoad(() => get("admin/team"));
  const [picked, setPicked] = useState("");
  const { run, busy, problem } = useSubmit();
  const others = team.data?.items.filter(({ id }) => id !== assignee) ?? [];
  const to = picked || others[0]?.id;
  const label = ({ id, name }) => (id === name ? name : `${name} (${id})`);
  return html`
    <${Confirm} title=${t("ticket.assignTitle")} verb=${t("ticket.assign")} busy=${busy || !to} problem=${problem}
      onConfirm=${async () => (await run(() => assign(to))) && onDone()} onCancel=${onDone}>
      <${Field} as="select" label=${t("ticket.colleague")} hint=${t("ticket.colleagueHint")} value=${to} onValue=${setPicked}>
        ${others.map((each) => html`<option key=${each.id} value=${each.id}>${label(each)}</option>`)}
      <//>
      <${Progress} of=${team} />
    <//>`;
}
