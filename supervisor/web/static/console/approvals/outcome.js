// Where an action stands, and who brought it there.
import { Badge, Status } from "../../shared/display.js";
import { t } from "../../shared/language.js";
import { html } from "../../shared/ui.js";

const OWN_DOING = ["withdrawn", "replaced"];

export function ActionStatus({ action }) {
  const reason = action.reason ?? action.result?.reason;
  return html`<${Status} kind="action" value=${OWN_DOING.includes(reason) ? reason : action.status} />`;
}

export const rejecterOf = (action) => action.result?.reason === "by_staff" && action.decided_by;

const progressOf = ({ status, progress: { attempts, stuck } }) =>
  t(`${stuck ? "stuck" : "progress"}.${status}`, { count: attempts });

export function Outcome({ action }) {
  if (action.status === "erased") return html`<span class="muted">${t("erased")}</span>`;
  if (action.status === "pending")
    return action.approver === "customer" && html`<${Badge} tone="wait">${t("withCustomer")}<//>`;
  const people = { approvedBy: action.approved_by, rejectedBy: rejecterOf(action), resolvedBy: action.resolved_by };
  return html`
    <${ActionStatus} action=${action} />
    ${action.progress?.stuck && html`<${Badge} tone="bad">${t("approvals.stuck")}<//>`}
    ${Object.entries(people).map(([role, user]) => user && html`<strong>${t(role, { user })}</strong>`)}
    ${action.progress && html`<span class="muted">${progressOf(action)}</span>`}
    ${!action.progress && action.status !== "unknown" && html`<span class="muted" dir="auto">${action.result?.message}</span>`}`;
}
