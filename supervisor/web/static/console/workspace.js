import { get, put } from "../shared/api.js";
import { Button, ErrorLine } from "../shared/controls.js";
import { Badge, Status } from "../shared/display.js";
import { t } from "../shared/language.js";
import { Progress, useLoad, useSubmit } from "../shared/loading.js";
import { html } from "../shared/ui.js";
import { Table, View } from "./layout.js";
import { useStaff } from "./staff.js";
import { Workers } from "./workers.js";

export const workspace = { Page: Workspace };

function Workspace() {
  const staff = useStaff();
  const described = useLoad(() => get("admin/workspace"), [], ["workspace"]);
  const controls = useLoad(() => get("admin/controls"), [], ["controls"]);
  if (!described.data || !controls.data) {
    return html`<${View} name="workspace"><${Progress} of=${described.data ? controls : described} /><//>`;
  }
  const { model, agents, tools } = described.data;
  const toolsOf = (agent) => agent.tools.map((name) => tools.find((tool) => tool.name === name));
  const indirect = tools.filter(({ name }) => !agents.some((agent) => agent.tools.includes(name)));
  return html`
    <${View} name="workspace">
      <p class="muted">${model ? t("model", { model }) : t("modelless")} ${!staff.may("admin") && t("adminOnly")}</p>
      ${controls.data.forgotten.length > 0 && html`<${Forgotten} outcomes=${controls.data.forgotten} />`}
      ${staff.may("admin") && html`<${Workers} />`}
      <div class="card spread">
        <div><h2>${t("allToStaff")}</h2><p class="muted">${t("allToStaffHint")}</p></div>
        <${Switch} label=${t("allToStaff")} path="all-to-staff" on=${controls.data.all_to_staff} controls=${controls} />
      </div>
      ${agents.map((agent) => html`<${Tools} ...${agent} tools=${toolsOf(agent)} controls=${controls} />`)}
      ${
        indirect.length > 0 &&
        html`
        <${Tools} name=${t("otherTools")} description=${t("otherToolsHint")} tools=${indirect} controls=${controls} />`
      }
    <//>`;
}

function Switch({ label, path, on, controls }) {
  const { run, problem } = useSubmit();
  async function flip() {
    controls.set(await put(`admin/controls/${path}`, { on: !on }));
  }
  return html`
    <${Button} class="switch" role="switch" aria-label=${label} aria-checked=${on} disabled=${!useStaff().may("admin")}
      onClick=${() => run(flip)} />
    ${problem && html`<${ErrorLine} problem=${problem} />`}`;
}

const Forgotten = ({ outcomes }) => html`
  <section class="card flush">
    <div class="section-top"><h2>${t("forgotten")}</h2><p class="muted">${t("forgottenHint")}</p></div>
    <${Table} headings=${["request", "user", "tool", "status"]}>
      ${outcomes.map(
        (outcome) => html`
        <tr>
          <td>${outcome.summary}<p class="muted"><code>${outcome.action_id}</code></p></td>
          <td>${outcome.user}</td>
          <td><code>${outcome.tool}</code></td>
          <td><${Status} kind="action" value=${outcome.status} /></td>
        </tr>`,
      )}
    <//>
  </section>`;

const Tools = ({ name, description, remote, tools, controls }) => html`
  <section class="card flush tools">
    <div class="section-top">
      <h2>${name} ${remote && html`<${Badge} tone="info">${t("remote")}<//>`}</h2>
      <p class="muted">${description}</p>
    </div>
    ${
      tools.length > 0 &&
      html`
      <${Table} headings=${["tool", "effect", "touches", "paused"]}>
        ${tools.map((tool) => html`<${ToolRow} tool=${tool} controls=${controls} />`)}
      <//>`
    }
  </section>`;

const Touched = ({ verb, names }) =>
  names.length > 0 &&
  html`
    <div class="line">
      <span class="muted">${t(verb)}</span>
      ${names.map((name) => html`<code class="name ${verb}">${name}</code>`)}
    </div>`;

const ToolRow = ({ tool, controls }) => html`
  <tr>
    <td>
      <div class="line">
        <code class="strong">${tool.name}</code>
        <${Badge}>${tool.kind}<//>
        <${Badge}>${[tool.access].flat().join(", ")}<//>
      </div>
      <p class="muted">${tool.description}</p>
    </td>
    <td><${Badge} tone=${tool.confirm ? "wait" : ""}>${t(`confirm.${tool.confirm}`)}<//></td>
    <td>
      <${Touched} verb="reads" names=${tool.reads} />
      <${Touched} verb="writes" names=${tool.writes} />
      <${Touched} verb="searches" names=${tool.indexes} />
      ${tool.unparsed && html`<p class="muted">${t("unparsed")}</p>`}
    </td>
    <td data-label=${t("paused")}>
      <${Switch} label=${t("pause", { tool: tool.name })} path="paused/${tool.name}"
        on=${controls.data.paused.includes(tool.name)} controls=${controls} />
    </td>
  </tr>`;
