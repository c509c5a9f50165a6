// A proposed action, with its buttons.
import { get, post } from "../shared/api.js";
import { Button, ErrorLine } from "../shared/controls.js";
import { Badge, Status } from "../shared/display.js";
import { moment, t } from "../shared/language.js";
import { useSubmit } from "../shared/loading.js";
import { html, useRef } from "../shared/ui.js";

function State({ action: { status, approver, result } }) {
  if (status === "pending") return html`<${Badge} tone="wait">${t(`waitsFor.${approver}`)}<//>`;
  const isOwnDoing = status === "rejected" && ["withdrawn", "replaced"].includes(result?.reason);
  return isOwnDoing
    ? html`<${Badge}>${t(`ended.${result.reason}`)}<//>`
    : html`<${Status} kind="action" value=${status} />`;
}

function until(time) {
  const isSoon = Date.parse(time) - Date.now() < 12 * 3600_000;
  return moment(time, isSoon ? { timeStyle: "short" } : { month: "short", day: "numeric" });
}

export function Card({ action, onChange }) {
  const element = useRef(null);
  const { run, busy, problem } = useSubmit();
  const isPending = action.status === "pending";
  const isTheirs = action.approver === "customer";

  async function decide(verb, body) {
    element.current.focus(); // the button is about to go
    try {
      onChange(await post(`actions/${action.id}/${verb}`, body));
    } catch (failure) {
      // Where it has expired, or gone to staff, the card itself says so.
      const now = await get(`actions/${action.id}`).catch(() => action);
      if (now.status === action.status && now.approver === action.approver) throw failure;
      onChange(now);
    }
  }
  const confirm = () => run(() => decide("confirm", { token: action.token }));
  const reject = () => run(() => decide("reject"));

  const buttons = html`
    ${isTheirs && action.needs_staff && html`<p class="muted">${t("thenStaff")}</p>`}
    <${ErrorLine} problem=${problem} />
    <div class="line">
      ${isTheirs && html`<${Button} key="confirm" class="primary" disabled=${busy} onClick=${confirm}>${t("confirm")}<//>`}
      <${Button} key=${action.approver} disabled=${busy} onClick=${reject}>${t(isTheirs ? "decline" : "withdraw")}<//>
    </div>`;
  return html`
    <div class="card action stack" role="group" tabindex="-1" aria-label=${action.summary} ref=${element}>
      <div class="spread">
        <${State} action=${action} />
        ${isPending && html`<span class="muted">${t("expires", { when: until(action.expires_at) })}</span>`}
      </div>
      <strong>${action.summary}</strong>
      ${isPending && buttons}
    </div>`;
}
