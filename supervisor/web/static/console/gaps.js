import { get } from "../shared/api.js";
import { Badge, Empty, When } from "../shared/display.js";
import { number, t } from "../shared/language.js";
import { Progress, useLoad } from "../shared/loading.js";
import { html } from "../shared/ui.js";
import { Table, View } from "./layout.js";

const DAYS = { month: 30, week: 7, day: 1 };
const TABS = Object.keys(DAYS);

export const gaps = { role: "support", tabs: TABS, Page: Gaps };

function Gaps({ tab }) {
  const listed = useLoad(() => get("admin/gaps", { days: DAYS[tab] }), [tab]);
  return html`
    <${View} name="gaps" tabs=${TABS} tab=${tab}>
      <p class="muted">${t("gapsExplained")}</p>
      <${Progress} of=${listed} />
      ${listed.data && html`<${Groups} ...${listed.data} />`}
    <//>`;
}

function Groups({ items, total, cut }) {
  if (!items.length) return html`<${Empty}>${t("empty.gaps")}<//>`;
  return html`
    <div class="card flush gaps">
      <${Table} headings=${["gapQuestion", "timesAsked", "gapCause", "lastAsked"]}>
        ${items.map((gap) => html`<${GapRow} gap=${gap} />`)}
      <//>
    </div>
    ${total > items.length && html`<p class="muted">${t("gapsShown", { shown: items.length, total: number(total) })}</p>`}
    ${cut && html`<p class="muted">${t("gapsCut")}</p>`}`;
}

const Question = ({ question }) =>
  html`<a href="#conversations/${question.conversation_id}" dir="auto">${question.message}</a>`;

function GapRow({ gap }) {
  const [typical, ...others] = gap.questions;
  return html`
    <tr>
      <td>
        <h2><${Question} question=${typical} /></h2>
        ${others.map((question) => html`<p><${Question} question=${question} /></p>`)}
        ${gap.cited.length > 0 && html`<p class="muted">${t("answeredFrom", { titles: gap.cited.map(({ title }) => title).join(", ") })}</p>`}
      </td>
      <td data-label=${t("timesAsked")}><strong>${number(gap.asked)}</strong></td>
      <td>
        <div class="line">
          ${gap.declined > 0 && html`<${Badge}>${t("turn.declined")} ${number(gap.declined)}<//>`}
          ${gap.thumbs_down > 0 && html`<${Badge} tone="bad">${t("thumb.down")} ${number(gap.thumbs_down)}<//>`}
        </div>
      </td>
      <td class="muted"><${When} time=${gap.last_asked_at} /></td>
    </tr>`;
}
