// The button that reloads the workspace, and what each worker serves.
import { get, post } from "../shared/api.js";
import { Button, ErrorLine } from "../shared/controls.js";
import { Badge, When } from "../shared/display.js";
import { t } from "../shared/language.js";
import { useLoad, useSubmit } from "../shared/loading.js";
import { html, useEffect } from "../shared/ui.js";
import { Table } from "./layout.js";

const TONES = { serving: "good", reloading: "info", failed: "bad", silent: "wait" };
const LOOK_MS = 15_000; // a worker that falls silent tells no one

export function Workers() {
  const fleet = useLoad(() => get("admin/workspace/workers"), [], ["workspace"]);
  const { run, busy, problem } = useSubmit();
  useEffect(() => {
    const timer = setInterval(fleet.reload, LOOK_MS);
    return () => clearInterval(timer);
  }, [fleet.reload]);
  const reload = () => post("admin/workspace/reload").finally(fleet.reload);
  const workers = fleet.data?.workers ?? [];
  const refusals = [...new Set(workers.map((worker) => worker.problem).filter(Boolean))];
  const differ = fleet.data && !fleet.data.in_step && workers.every(({ state }) => TONES[state] !== "info");
  return html`
    <section class="card flush workers">
      <div class="section-top stack">
        <div class="spread">
          <div><h2>${t("workers")}</h2><p class="muted">${t("workersHint")}</p></div>
          <${Button} class="primary" aria-disabled=${busy} onClick=${() => run(reload)}>
            ${t(busy ? "worker.reloading" : "reloadWorkspace")}
          <//>
        </div>
        <${ErrorLine} problem=${problem?.code === "workspace_refused" ? null : (problem ?? fleet.problem)} />
        ${refusals.map((text) => html`<${Refusal} text=${text} />`)}
        ${differ && !refusals.length && html`<${ErrorLine} problem=${t("versionsDiffer")} />`}
      </div>
      <${Table} headings=${["worker", "status", "worker.version", "worker.since"]}>
        ${workers.map(
          (worker) => html`
          <tr>
            <td><code>${worker.host}:${worker.pid}</code></td>
            <td><${Badge} tone=${TONES[worker.state]}>${t(`worker.${worker.state}`)}<//></td>
            <td><code>${worker.version}</code></td>
            <td><${When} time=${worker.since} /></td>
          </tr>`,
        )}
      <//>
    </section>`;
}

const Refusal = ({ text }) => html`
  <div class="problem" role="alert">
    <p>${t("reloadRefused")}</p>
    ${text.split("\n").map((line) => html`<p><code>${line}</code></p>`)}
  </div>`;
