import { get, post } from "../shared/api.js";
import { Button, ErrorLine } from "../shared/controls.js";
import { Badge, Empty, When } from "../shared/display.js";
import { t } from "../shared/language.js";
import { More, Progress, useLoad, usePages, useSubmit } from "../shared/loading.js";
import { RouteLine } from "../shared/messages.js";
import { html, useLayoutEffect, useRef, useState } from "../shared/ui.js";
import { ThumbBadge } from "./conversations.js";
import { ConversationLink, nameOf, View } from "./layout.js";
import { useStaff } from "./staff.js";

const TABS = ["waiting", "labelled"];
const BUILT_IN = ["handoff", "out_of_scope", "small_talk"];

export const review = { role: "support", tabs: TABS, Page: Review };

function Review({ tab }) {
  const workspace = useLoad(() => get("admin/workspace"));
  return html`
    <${View} name="review" tabs=${TABS} tab=${tab}>
      <${Progress} of=${workspace} />
      ${workspace.data && html`<${Queue} key=${tab} labelled=${tab === "labelled"} agents=${workspace.data.agents} />`}
    <//>`;
}

function Queue({ labelled, agents }) {
  const queue = usePages((cursor) => get("admin/review", { labelled, cursor, limit: 20 }));
  // A card stays for as long as the tab is open, so that its label can be changed and nothing moves under the pointer.
  const seen = useRef(new Map()).current;
  for (const turn of queue.items ?? []) seen.set(turn.id, turn);
  return html`
    ${[...seen.values()].map((turn) => html`<${Card} key=${turn.id} turn=${turn} agents=${agents} />`)}
    <${More} of=${queue}>${!seen.size && html`<${Empty}>${t("empty.review")}<//>`}<//>`;
}

function Card({ turn, agents }) {
  const { recount } = useStaff();
  const { run, problem } = useSubmit();
  const [{ label, choosing, touched }, setState] = useState({
    label: turn.label,
    choosing: turn.needs_review,
    touched: false,
  });
  const focused = useRef(null);
  useLayoutEffect(() => {
    if (touched) focused.current.focus();
  }, [choosing, touched]);

  const give = (given) =>
    run(async () => {
      const saved = await post(`admin/review/${turn.id}/${given ? "label" : "dismiss"}`, given);
      setState({ label: saved.label, choosing: false, touched: true });
      recount();
    });
  const option = (agent, tool) =>
    html`<${Button} class=${tool ? "tool" : "agent"} onClick=${() => give({ agent, tool })}>${tool ?? agent}<//>`;
  const offer = () => html`
    <div class="labels" role="group" tabindex="-1" aria-label=${t("whoseIsIt")} ref=${focused}>
      <h3>${t("whoseIsIt")}</h3>
      ${agents.map(({ name, tools }) => html`<div class="line" role="group" aria-label=${name}>${option(name)}${tools.map((tool) => option(name, tool))}</div>`)}
      <div class="line">${BUILT_IN.map((name) => option(name))}<${Button} class="quiet" onClick=${() => give()}>${t("dismiss")}<//></div>
    </div>`;
  const given = () => html`
    <p class="line">
      <${Badge} tone=${label ? "good" : ""}>
        ${label ? t("labelled", { label: [label.agent, label.tool].filter(Boolean).join(" › ") }) : t("dismissed")}
      <//>
      <button type="button" class="quiet" ref=${focused} onClick=${() => setState({ label, choosing: true, touched: true })}>${t("change")}</button>
    </p>`;
  return html`
    <article class="card stack">
      <div>
        <h2 class="said" dir="auto">${turn.message}</h2>
        <p class="muted dotted">
          <span>${nameOf(turn.user)}</span><${When} time=${turn.created_at} /><${ConversationLink} id=${turn.conversation_id} />
        </p>
      </div>
      <div class="line">${turn.routes.map((route) => html`<${RouteLine} route=${route} />`)}<${ThumbBadge} turn=${turn} /></div>
      <details><summary class="muted">${t("theReply")}</summary><blockquote>${turn.reply}</blockquote></details>
      <div class="controls">${choosing ? offer() : given()}</div>
      ${problem && html`<${ErrorLine} problem=${problem} />`}
    </article>`;
}
