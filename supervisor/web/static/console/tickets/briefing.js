// What to know before answering: the request, why it came here, what the bot tried, and the open actions.
import { Badge, Facts, Status } from "../../shared/display.js";
import { t } from "../../shared/language.js";
import { html, useState } from "../../shared/ui.js";
import { useStaff } from "../staff.js";

const ROOMY = "(min-width: 861px) and (min-height: 700px)";

function Try({ turn: { message, status, tool_calls } }) {
  const outcomes = [...new Map(tool_calls.map(({ tool, outcome }) => [tool, outcome]))];
  return html`
    <div class="line">
      <q class="clipped" dir="auto">${message}</q>
      ${outcomes.map(([tool, outcome]) => html`<code>${tool}</code><${Status} kind="outcome" value=${outcome} />`)}
      ${outcomes.length === 0 && html`<${Status} kind="turn" value=${status} />`}
    </div>`;
}

function OpenAction({ action: { id, summary, status, approver } }) {
  const state =
    status === "pending"
      ? html`<${Badge} tone="wait">${t(`ticket.waitsFor.${approver}`)}<//>`
      : html`<${Status} kind="action" value=${status} />`;
  const words = useStaff().may("approver") ? html`<a href="#approvals/history/${id}">${summary}</a>` : summary;
  return html`<div class="line"><span dir="auto">${words}</span>${state}</div>`;
}

export function Briefing({ ticket, tried, actions }) {
  const [open, setOpen] = useState(matchMedia(ROOMY).matches);
  const pairs = [
    [t("ticket.reason"), t(`reason.${ticket.reason ?? "unknown"}`)],
    tried.length > 0 && [t("ticket.tried"), tried.map((turn) => html`<${Try} key=${turn.id} turn=${turn} />`)],
    actions.length > 0 && [
      t("ticket.actions"),
      actions.map((one) => html`<${OpenAction} key=${one.id} action=${one} />`),
    ],
  ];
  return html`
    <details class="briefing" open=${open} onToggle=${({ target }) => setOpen(target.open)}>
      <summary dir="auto">${ticket.subject}</summary>
      <div role="group" tabindex="0" aria-label=${t("ticket.briefing")}><${Facts} pairs=${pairs} /></div>
    </details>`;
}
