// After a handoff: who has the conversation, when to expect an answer, and where to mail it.
import { post } from "../shared/api.js";
import { Button, ErrorLine, Field, Form } from "../shared/controls.js";
import { useDraft } from "../shared/drafts.js";
import { Icon } from "../shared/icons.js";
import { t } from "../shared/language.js";
import { useSubmit } from "../shared/loading.js";
import { html } from "../shared/ui.js";

function whoHasIt({ status, assignee }) {
  if (status === "closed") return t("handoff.closed");
  if (assignee) return t("handoff.with", { name: assignee });
  return t(status === "joined" ? "handoff.withTeam" : "handoff.queued");
}

export const Handoff = ({ ticket }) => html`
  <div class="handoff" role="status">
    ${ticket && html`<${Icon} name="person" /><p><strong>${whoHasIt(ticket)}</strong> ${ticket.expect}</p>`}
  </div>`;

/** Below the customer's last message, where no reply says that it arrived. */
export const Receipt = ({ ticket }) =>
  html`<p class="receipt muted">${t(ticket?.seen ? "handoff.seen" : "handoff.sent")}</p>`;

export function LeaveAddress() {
  const [email, setEmail] = useDraft("email");
  const [left, setLeft] = useDraft("address left");
  const { run, problem } = useSubmit();
  async function leave() {
    if (await run(() => post("guests/address", { email }))) setLeft(email);
  }
  if (left) {
    return html`
      <p class="note muted" role="status">
        ${t("address.left", { email: left })}${" "}
        <${Button} class="link" onClick=${() => setLeft("")}>${t("address.change")}<//>
      </p>`;
  }
  return html`
    <${Form} class="card ask" onSubmit=${leave}>
      <div class="entry">
        <${Field} label=${t("address.ask")} type="email" autocomplete="email" required value=${email} onValue=${setEmail} />
        <button class="primary">${t("address.save")}</button>
      </div>
      ${problem && html`<${ErrorLine} problem=${problem} />`}
    <//>`;
}
