// Messages that the router was unsure of, or that got a thumb down.
import { get, post } from "../../shared/api.js";
import { Button, ErrorLine } from "../../shared/controls.js";
import { Badge, Empty } from "../../shared/display.js";
import { t } from "../../shared/language.js";
import { More, useSubmit } from "../../shared/loading.js";
import { RouteLine } from "../../shared/messages.js";
import { html, useState } from "../../shared/ui.js";
import { ThumbBadge } from "../conversations.js";
import { Labels, labelText, Origin, PAGE, useCards, useFocusOn } from "./parts.js";

export function Unsure({ router, ...shared }) {
  const { listing, items } = useCards((cursor) => get("admin/review", { cursor, limit: PAGE }), router);
  return html`
    ${items.map((turn) => html`<${Card} key=${turn.id} turn=${turn} ...${shared} />`)}
    <${More} of=${listing}>${!items.length && html`<${Empty}>${t("empty.review")}<//>`}<//>`;
}

function Card({ turn, agents, onChange }) {
  const { run, problem } = useSubmit();
  const [{ label, choosing }, setState] = useState({ label: turn.label, choosing: true });
  const focused = useFocusOn(choosing);
  const give = (given) =>
    run(async () => {
      const saved = await post(`admin/review/${turn.id}/${given ? "label" : "dismiss"}`, given);
      setState({ label: saved.label, choosing: false });
      onChange();
    });
  const offer = () => html`
    <${Labels} agents=${agents} onLabel=${give} target=${focused}>
      <${Button} class="quiet" onClick=${() => give()}>${t("dismiss")}<//>
    <//>`;
  const given = () => html`
    <p class="line">
      <${Badge} tone=${label ? "good" : ""}>${label ? t("labelled", { label: labelText(label) }) : t("dismissed")}<//>
      <button type="button" class="quiet" ref=${focused} onClick=${() => setState({ label, choosing: true })}>${t("change")}</button>
    </p>`;
  return html`
    <article class="card stack">
      <div><h2 class="said" dir="auto">${turn.message}</h2><${Origin} of=${turn} /></div>
      <div class="line">${turn.routes.map((route) => html`<${RouteLine} route=${route} />`)}<${ThumbBadge} turn=${turn} /></div>
      <details><summary class="muted">${t("theReply")}</summary><blockquote>${turn.reply}</blockquote></details>
      <div class="controls">${choosing ? offer() : given()}</div>
      ${problem && html`<${ErrorLine} problem=${problem} />`}
    </article>`;
}
