// Every action, newest first, to search; and one of them in full.
import { Empty, When } from "../../shared/display.js";
import { t } from "../../shared/language.js";
import { More, usePages } from "../../shared/loading.js";
import { html } from "../../shared/ui.js";
import { nameOf, Table } from "../layout.js";
import { Card } from "./card.js";
import { ActionStatus, rejecterOf } from "./outcome.js";
import { listActions } from "./requests.js";
import { queryOf, SearchForm, useSearch } from "./search.js";

const HEADINGS = ["request", "user", "status", "approver", "resolver", "when"];

const Person = ({ role, name }) => html`<td data-label=${name ? t(role) : null}>${name && nameOf(name)}</td>`;

const line = (action) => html`
  <tr key=${action.id}>
    <td><a href="#approvals/history/${action.id}" dir="auto">${action.summary}</a></td>
    <td>${nameOf(action.user)}</td>
    <td>
      <${ActionStatus} action=${action} />
      ${rejecterOf(action) && html`<p class="muted">${t("rejectedBy", { user: action.decided_by })}</p>`}
    </td>
    <${Person} role="approver" name=${action.approved_by} />
    <${Person} role="resolver" name=${action.resolved_by} />
    <td class="muted"><${When} time=${action.created_at} /></td>
  </tr>`;

/** The list stays while one action is open, so that going back loses none of its pages. */
export function History({ id }) {
  const query = queryOf(useSearch().asked);
  const found = usePages((cursor) => listActions({ ...query, cursor }), [JSON.stringify(query)], ["action"]);
  const emptiness = found.next ? "actionsSoFar" : Object.values(query).some(Boolean) ? "actions" : "history";
  return html`
    ${id && html`<p><a href="#approvals/history">${t("back")}</a></p><${Card} key=${id} id=${id} />`}
    <div class="stack" hidden=${Boolean(id)}>
      <${SearchForm} />
      ${found.items?.length > 0 && html`<div class="card flush history"><${Table} headings=${HEADINGS}>${found.items.map(line)}<//></div>`}
      <${More} of=${found}><${Empty} icon="conversations">${t(`empty.${emptiness}`)}<//><//>
    </div>`;
}
