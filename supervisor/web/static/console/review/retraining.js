// The button that retrains, and what the last retraining did to held-out messages.
import { post } from "../../shared/api.js";
import { Button, Confirm, ErrorLine } from "../../shared/controls.js";
import { Badge, When } from "../../shared/display.js";
import { number, t } from "../../shared/language.js";
import { useSubmit } from "../../shared/loading.js";
import { html, useEffect, useRef, useState } from "../../shared/ui.js";
import { Table } from "../layout.js";
import { useStaff } from "../staff.js";
import { labelText } from "./parts.js";

const LOOK_MS = 2000;
const TONES = { measuring: "info", reloading: "info", done: "good", held_back: "wait", failed: "bad" };
const COUNTS = ["right", "sure", "sure_and_wrong"];

export function Retraining({ examples, retraining: last, onChange }) {
  const { may } = useStaff();
  const { run, busy, problem } = useSubmit();
  const [forcing, setForcing] = useState(false);
  const isRunning = TONES[last?.status] === "info";
  const watched = useRef(false);
  watched.current ||= isRunning;
  useEffect(() => {
    const timer = isRunning && setInterval(onChange, LOOK_MS);
    return () => clearInterval(timer);
  }, [isRunning]);
  const start = (force) =>
    run(async () => {
      await post("admin/learning/retrain", { force });
      watched.current = true;
      await onChange();
      setForcing(false);
    });
  const isHeldBack = last?.status === "held_back" && examples.new > 0;
  const counts = Object.fromEntries(Object.entries(examples).map(([state, count]) => [state, number(count)]));
  const buttons = () => html`
    <div class="line end">
      ${isHeldBack && html`<${Button} class="danger" onClick=${() => setForcing(true)}>${t("trainAnyway")}<//>`}
      <${Button} class=${examples.new && !isRunning ? "primary" : ""} aria-disabled=${isRunning} onClick=${() => isRunning || start(false)}>${t("retrain")}<//>
    </div>`;
  const confirmation = () => html`
    <${Confirm} title=${t("trainAnywayAsk")} verb=${t("trainAnyway")} danger busy=${busy} problem=${problem}
      onConfirm=${() => start(true)} onCancel=${() => setForcing(false)}><p>${t("trainAnywayMeans")}</p><//>`;
  return html`
    <section class="card stack retraining" aria-label=${t("retrain")}>
      <div class="spread">
        <div>
          <p>${t("examplesCounted", counts)}${examples.orphaned > 0 && ` · ${t("orphansCounted", counts)}`}</p>
          <p class="muted line" role="status">
            ${last && html`<${Badge} tone=${TONES[last.status]}>${t(`retraining.${last.status}`)}<//><${When} time=${last.started_at} />`}
          </p>
        </div>
        ${may("admin") ? buttons() : html`<p class="muted">${t("adminRetrains")}</p>`}
      </div>
      ${isHeldBack && html`<p>${t("heldBackMeans")}</p>`}
      ${forcing ? confirmation() : html`<${ErrorLine} problem=${problem ?? last?.problem} />`}
      ${last?.effect && html`<${Effect} effect=${last.effect} open=${watched.current || isHeldBack} />`}
    </section>`;
}

function Effect({ effect, open }) {
  function row(group) {
    const { messages, before, after } = effect[group];
    const change = (name) =>
      html`<td data-label=${t(`effect.${name}`)}>${number(before[name])} → <strong>${number(after[name])}</strong></td>`;
    return html`
      <tr>
        <td>${t(`effect.${group}`)}</td>
        <td data-label=${t("effect.messages")}>${number(messages)}</td>
        ${COUNTS.map(change)}
      </tr>`;
  }
  const loss = ({ label, taken_for, messages }) =>
    html`<p class="muted">${t("effect.loss", { count: number(messages), label: labelText(label), other: labelText(taken_for) })}</p>`;
  return html`
    <details open=${open}>
      <summary class="muted">${t("effect.title")}</summary>
      <${Table} headings=${["heldOut", "messages", ...COUNTS].map((name) => `effect.${name}`)}>${["accepted", "workspace"].filter((group) => effect[group].messages).map(row)}<//>
      <p class="muted">${t("effect.method")}</p>
      ${effect.losses.map(loss)}
    </details>`;
}
