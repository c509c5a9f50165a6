import { get } from "../shared/api.js";
import { Badge, Empty, Status, When } from "../shared/display.js";
import { cost, duration, moment, number, t } from "../shared/language.js";
import { More, Progress, useLoad, usePages } from "../shared/loading.js";
import { html } from "../shared/ui.js";
import { Table, View } from "./layout.js";
import { useStaff } from "./staff.js";

export const jobs = { Page: Jobs };

const inZone = (time, timeZone) => moment(time, { dateStyle: "medium", timeStyle: "short", timeZone });

function Jobs() {
  const listed = useLoad(() => get("admin/jobs"), [], ["run"]);
  const runs = usePages((cursor) => get("admin/runs", { cursor }), [], ["run", "action"]);
  if (!listed.data) return html`<${View} name="jobs"><${Progress} of=${listed} /><//>`;
  const { items, timezone } = listed.data;
  return html`
    <${View} name="jobs">
      ${(items.length > 0 || runs.items?.length > 0) && html`<p class="muted">${t("timesIn", { zone: timezone })}</p>`}
      ${
        items.length > 0 &&
        html`
        <div class="card flush jobs">
          <${Table} headings=${["job", "schedule", "nextRun"]}>
            ${items.map((job) => html`<${JobRow} key=${job.name} job=${job} zone=${timezone} />`)}
          <//>
        </div>`
      }
      ${
        runs.items?.length > 0 &&
        html`
        <section class="card flush jobs runs">
          <div class="section-top"><h2>${t("runs")}</h2></div>
          <${Table} headings=${["run", "status", "cost", "time", "when"]}>
            ${runs.items.map((run) => html`<${RunRow} run=${run} zone=${timezone} />`)}
          <//>
        </section>`
      }
      <${More} of=${runs}><${Empty} icon="jobs">${t(items.length ? "empty.runs" : "empty.jobs")}<//><//>
    <//>`;
}

const JobRow = ({ job, zone }) => html`
  <tr>
    <td>
      <div class="line">
        <code class="strong">${job.name}</code>
        <code class="name">${job.tool}</code>
        ${job.unattended && html`<${Badge}>${t("unattended")}<//>`}
      </div>
      ${job.problem && html`<p class="problem">${job.problem}</p>`}
    </td>
    <td>${job.schedule ? html`<code>${job.schedule}</code>` : html`<span class="muted">${t("byCommand")}</span>`}</td>
    <td data-label=${job.next_at && t("nextRun")}>${job.next_at && inZone(job.next_at, zone)}</td>
  </tr>`;

function RunRow({ run, zone }) {
  const mayDecide = useStaff().may("approver") && run.status === "waiting";
  const tokens = number(run.input_tokens + run.output_tokens);
  return html`
    <tr>
      <td>
        <div class="line"><code class="strong">${run.job}</code><time datetime=${run.at}>${inZone(run.at, zone)}</time></div>
        ${run.status === "failed" && html`<p dir="auto">${run.cause}</p>`}
        ${run.attempts > 1 && html`<p class="muted">${t("attempts", { count: run.attempts })}</p>`}
        ${run.skipped > 0 && html`<p class="muted">${t("skippedTimes", { count: run.skipped })}</p>`}
      </td>
      <td>
        <${Status} kind="run" value=${run.status} />
        ${mayDecide && html`<p><a href="#approvals">${t("approvals")}</a></p>`}
      </td>
      <td>
        ${cost(run.usd)}
        ${run.model_calls > 0 && html`<p class="muted">${t("modelUse", { calls: run.model_calls, tokens })}</p>`}
      </td>
      <td>${run.status !== "running" && duration(run.seconds)}</td>
      <td class="muted"><${When} time=${run.started_at} /></td>
    </tr>`;
}
