import { get, put } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { badge } from "../shared/parts.js";
import { header, reporting, table } from "./parts.js";

export const workspace = { open };

async function open(_, { profile }) {
  const { model, agents, tools } = await get("admin/workspace");
  const switches = [];
  let changes = 0;
  const forgotten = h("");
  function show(controls) {
    switches.forEach(([control, isOn]) => (control.ariaChecked = isOn(controls)));
    const row = (each) => h("tr", h("td", each.summary, h("p.muted", h("code", each.action_id))), h("td", each.user), h("td", h("code", each.tool)), h("td", badge("action", each.status)));
    fill(forgotten, controls.forgotten.length > 0 && h("section.card.flush",
      h(".section-top", h("h2", t("forgotten")), h("p.muted", t("forgottenHint"))),
      table(["request", "user", "tool", "status"], h("tbody", controls.forgotten.map(row))),
    ));
  }

  function toggle(label, path, isOn) {
    const onclick = reporting(async () => {
      changes++;
      show(await put(`admin/controls/${path}`, { on: control.ariaChecked !== "true" }));
    });
    const control = h("button.switch", { type: "button", role: "switch", "aria-label": label, disabled: !profile.may("admin"), onclick });
    switches.push([control, isOn]);
    return control;
  }

  const touched = (verb, names) => names.length > 0 && h(".line", h("span.muted", t(verb)), names.map((name) => h(`code.name.${verb}`, name)));
  const toolRow = (tool) =>
    h("tr",
      h("td", h(".line", h("code.strong", tool.name), badge("", "", tool.kind), badge("", "", [tool.access].flat().join(", "))), h("p.muted", tool.description)),
      h("td", badge("confirm", tool.confirm && "pending", t(`confirm.${tool.confirm}`))),
      h("td", touched("reads", tool.reads), touched("writes", tool.writes), touched("searches", tool.indexes), tool.unparsed && h("p.muted", t("unparsed"))),
      h("td", { "data-label": t("paused") }, toggle(t("pause", { tool: tool.name }), `paused/${tool.name}`, ({ paused }) => paused.includes(tool.name))),
    );
  const section = (name, description, own, remote) =>
    h("section.card.flush.tools",
      h(".section-top", h("h2", name, " ", remote && badge("", "running", t("remote"))), h("p.muted", description)),
      own.length > 0 && table(["tool", "effect", "touches", "paused"], h("tbody", own.map(toolRow))),
    );
  const indirect = tools.filter(({ name }) => !agents.some((agent) => agent.tools.includes(name)));

  const element = h(".view",
    header("workspace"),
    h("p.muted", model ? t("model", { model }) : t("modelless"), " ", !profile.may("admin") && t("adminOnly")),
    forgotten,
    h(".card.spread",
      h("", h("h2", t("allToStaff")), h("p.muted", t("allToStaffHint"))),
      toggle(t("allToStaff"), "all-to-staff", (controls) => controls.all_to_staff),
    ),
    agents.map((agent) => section(agent.name, agent.description, agent.tools.map((name) => tools.find((tool) => tool.name === name)), agent.remote)),
    indirect.length > 0 && section(t("otherTools"), t("otherToolsHint"), indirect),
  );
  async function refresh() {
    const before = changes;
    const controls = await get("admin/controls");
    if (before === changes) show(controls);
  }
  await refresh();
  return { element, refresh };
}
