// Approving, or rejecting with a reason.
import { Button, composing } from "../../shared/controls.js";
import { useDraft } from "../../shared/drafts.js";
import { t } from "../../shared/language.js";
import { html, useLayoutEffect, useRef, useState } from "../../shared/ui.js";
import { CHORD, isChord } from "../keyboard.js";
import { NotSent, REASON_LENGTH, useWriting } from "./writing.js";

export function Decision({ action, decide, busy, focusCard }) {
  const [reason, setReason] = useDraft(`rejection ${action.id}`);
  const [isAsking, setAsking] = useState(false);
  const { ref, isWriting } = useWriting();
  const box = useRef(/** @type {HTMLInputElement} */ (null));
  useLayoutEffect(() => box.current?.focus(), [isAsking]);
  const isWaiting = action.status === "pending" && action.approver === "admin";

  function leave() {
    if (ref.current?.contains(document.activeElement)) focusCard();
    setAsking(false);
  }

  async function reject() {
    if (!isWaiting || !box.current.reportValidity() || !(await decide("reject", { reason }))) return;
    setReason("");
    leave();
  }

  // Not a form: prose can open this box by its R, and its Enter must not send it.
  function onKeyDown(event) {
    if (isChord(event)) reject();
    else if (event.key === "Escape" && !composing(event)) leave();
  }

  if (isAsking && (isWaiting || reason || isWriting())) {
    const keys = t("rejectKeys", { chord: CHORD });
    return html`
      <div class="offer stack" ref=${ref}>
        <div class="line">
          <input ref=${box} dir="auto" required pattern="\\s*\\S.*" maxlength=${REASON_LENGTH} value=${reason}
            aria-label=${t("reason")} aria-description=${keys} placeholder=${t("reason")}
            onInput=${({ target }) => setReason(target.value)} onKeyDown=${onKeyDown} />
          ${isWaiting && html`<${Button} class="danger" disabled=${busy} onClick=${reject}>${t("reject")}<//>`}
          ${isWaiting && html`<${Button} class="quiet" onClick=${leave}>${t("cancel")}<//>`}
        </div>
        ${isWaiting ? html`<p class="muted keys">${keys}</p>` : !busy && html`<${NotSent} />`}
      </div>`;
  }
  if (!isWaiting) return null;
  return html`
    <div class="offer line">
      <${Button} class="primary approve" disabled=${busy} onClick=${() => decide("confirm")}>${t("approve")}<//>
      <${Button} class="danger reject" disabled=${busy} onClick=${() => setAsking(true)}>${t("reject")}<//>
    </div>`;
}
