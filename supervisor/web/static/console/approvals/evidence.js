// What an approver decides by.
import { Button } from "../../shared/controls.js";
import { Facts, shown, When } from "../../shared/display.js";
import { t } from "../../shared/language.js";
import { html } from "../../shared/ui.js";
import { ActionStatus } from "./outcome.js";
import { useSearch } from "./search.js";

function worded(value) {
  if (typeof value === "boolean") return t(`value.${value}`);
  return Array.isArray(value) ? value.map(worded).join(", ") : shown(value ?? "–");
}

const Values = ({ facts }) => html`<${Facts} pairs=${facts.map(({ caption, value }) => [caption, worded(value)])} />`;

const WhyStaff = ({ why }) => html`
  <p class="why">
    <strong>${t("whyStaff")}</strong> ${why.text ?? t(`cause.${why.cause}`)} ${!why.text && why.rule && html`<code>${why.rule}</code>`}
  </p>`;

/** `earlier` is null where it is no longer kept. The warning stands without it. */
const Repeat = ({ earlier }) => html`
  <section class="repeat">
    <strong>${t("repeat")}</strong>
    ${
      earlier &&
      html`
      <p class="muted dotted">
        <span>${earlier.summary}</span>
        <span>${t("rejectedBy", { user: earlier.decided_by })}</span>
        <${When} time=${earlier.decided_at} />
      </p>
      <p dir="auto">${earlier.staff_reason ? t("earlierReason", { reason: earlier.staff_reason }) : t("noEarlierReason")}</p>`
    }
  </section>`;

function Earlier({ action }) {
  const { show } = useSearch();
  const line = (each) => html`
    <li key=${each.id}>
      <${ActionStatus} action=${each} />
      <a href="#approvals/history/${each.id}" dir="auto">${each.summary}</a>
      <span class="muted"><${When} time=${each.created_at} /></span>
    </li>`;
  return html`
    <section class="earlier">
      <h3>${t("earlierActions")}</h3>
      ${action.earlier.length ? html`<ul>${action.earlier.map(line)}</ul>` : html`<p class="muted">${t("none")}</p>`}
      ${action.more_earlier && html`<${Button} class="link" onClick=${() => show({ user: action.user })}>${t("allEarlier")}<//>`}
    </section>`;
}

export const Evidence = ({ action }) => html`
  ${action.why_staff && html`<${WhyStaff} why=${action.why_staff} />`}
  ${action.repeat_of && html`<${Repeat} earlier=${action.rejected_before} />`}
  <div class="evidence">
    <section class="stack">
      ${action.request && html`<div><h3>${t("theirWords")}</h3><blockquote dir="auto">${action.request}</blockquote></div>`}
      ${action.argument_facts.length > 0 && html`<div><h3>${t("arguments")}</h3><${Values} facts=${action.argument_facts} /></div>`}
    </section>
    ${
      action.preview_facts.length > 0 &&
      html`
      <section>
        <h3>${t("preview")}</h3>
        <div class="stack rows" tabindex=${action.preview_facts.length > 1 ? 0 : null}>
          ${action.preview_facts.map((facts) => html`<${Values} facts=${facts} />`)}
        </div>
      </section>`
    }
  </div>
  <${Earlier} action=${action} />`;
