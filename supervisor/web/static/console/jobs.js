import { get } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { cost, duration, moment, number, t } from "../shared/language.js";
import { badge, when } from "../shared/parts.js";
import { empty, header, paged, table } from "./parts.js";

export const jobs = { open };

async function open(_, { profile }) {
  const content = h(".stack");
  let seen;
  async function refresh() {
    const [listed, latest] = await Promise.all([get("admin/jobs"), get("admin/runs")]);
    const state = JSON.stringify([listed, latest]);
    const isReadingOlder = content.querySelectorAll(".runs tbody tr").length > latest.items.length;
    if (state === seen || isReadingOlder) return;
    seen = state;
    if (!listed.items.length && !latest.items.length) return fill(content, empty(t("empty.jobs"), "jobs"));

    const inZone = (time) => moment(time, { dateStyle: "medium", timeStyle: "short", timeZone: listed.timezone });
    const runs = h("tbody");
    const fetchPage = (cursor) => (cursor ? get("admin/runs", { cursor }) : latest);
    const foot = await paged(runs, fetchPage, (run) => runRow(run, inZone, profile), () => empty(t("empty.runs"), "jobs"));
    fill(content,
      h("p.muted", t("timesIn", { zone: listed.timezone })),
      listed.items.length > 0 && h(".card.flush.jobs", table(["job", "schedule", "nextRun"], h("tbody", listed.items.map((job) => jobRow(job, inZone))))),
      runs.children.length > 0 && h("section.card.flush.jobs.runs", h(".section-top", h("h2", t("runs"))), table(["run", "status", "cost", "time", "when"], runs)),
      foot,
    );
  }
  await refresh();
  return { element: h(".view", header("jobs"), content), refresh };
}

const jobRow = (job, inZone) =>
  h("tr",
    h("td", h(".line", h("code.strong", job.name), h("code.name", job.tool), job.unattended && badge("", "", t("unattended"))), job.problem && h("p.problem", job.problem)),
    h("td", job.schedule ? h("code", job.schedule) : h("span.muted", t("byCommand"))),
    h("td", { "data-label": job.next_at && t("nextRun") }, job.next_at && inZone(job.next_at)),
  );

function runRow(run, inZone, profile) {
  const waits = run.status === "waiting";
  const tokens = number(run.input_tokens + run.output_tokens);
  return h("tr",
    h("td",
      h(".line", h("code.strong", run.job), h("time", { datetime: run.at }, inZone(run.at))),
      run.status === "failed" && h("p", { dir: "auto" }, run.cause),
      run.attempts > 1 && h("p.muted", t("attempts", { count: run.attempts })),
      run.skipped > 0 && h("p.muted", t("skippedTimes", { count: run.skipped })),
    ),
    h("td", badge("", waits ? "pending" : run.status, t(`run.${run.status}`)), waits && profile.may("approver") && h("p", h("a", { href: "#approvals" }, t("approvals")))),
    h("td", cost(run.usd), run.model_calls > 0 && h("p.muted", t("modelUse", { calls: run.model_calls, tokens }))),
    h("td", run.status !== "running" && duration(run.seconds)),
    h("td.muted", when(run.started_at)),
  );
}
