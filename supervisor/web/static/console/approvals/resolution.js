// Saying what became of an action whose outcome is unknown. The form has what the tool's `then` needs.
import { Button, Confirm, Field } from "../../shared/controls.js";
import { Facts, shown } from "../../shared/display.js";
import { useDraft } from "../../shared/drafts.js";
import { knows, t } from "../../shared/language.js";
import { html, useRef, useState } from "../../shared/ui.js";
import { NotSent, REASON_LENGTH, useWriting } from "./writing.js";

const BLANK = { reason: "", result: {}, byHand: false };
const wentThrough = (action) => action.result.reason === "not_recorded";
const textIn = (field, draft) => draft.result[field.name] ?? shown(field.value ?? "");

/** Only typed values are sent: the server has the others, unmasked. */
function bodyOf(status, action, { reason, result, byHand }) {
  if (status === "failed") return { status, reason, unchecked: wentThrough(action) };
  return byHand ? { status, reason, record: false, unchecked: !action.recording?.checked } : { status, reason, result };
}

function consequenceOf(status, { recording, result }, byHand) {
  if (status === "failed") return result.reason === "not_recorded" ? "undone" : "failed";
  if (!recording) return "succeeded";
  return !byHand ? "recorded" : recording.checked ? "checked" : "unchecked";
}

function Question({ status, action, draft, ...answers }) {
  const fields = (status === "succeeded" && !draft.byHand && action.recording?.fields) || [];
  const pairs = [
    ...fields.map((field) => [field.caption, textIn(field, draft)]),
    draft.reason.trim() && [t("reason"), draft.reason],
  ];
  return html`
    <${Confirm} title=${t(`resolve.ask.${status}`)} verb=${t(`resolve.say.${status}`)} danger=${status === "failed"} ...${answers}>
      <p dir="auto"><strong>${action.summary}</strong></p>
      <${Facts} pairs=${pairs} />
      <p>${t(`resolve.then.${consequenceOf(status, action, draft.byHand)}`)}</p>
    <//>`;
}

function Hint({ action }) {
  const because = `unknownBecause.${action.result.reason}`;
  return html`
    <p>${t(knows(because) ? because : "unknownHint")} ${t("heldHint")}</p>
    <p class="muted">${t("actionId")} <code>${action.id}</code></p>`;
}

export function Resolution({ action, decide, busy, focusCard }) {
  const [draft, setDraft] = useDraft(`resolution ${action.id}`, BLANK);
  const [asked, setAsked] = useState(null);
  const [isSent, setSent] = useState(false);
  const { ref, isWriting } = useWriting();
  const isUnknown = action.status === "unknown";
  // The boxes must stay as they are once someone else has resolved it.
  const lastUnknown = useRef(action);
  if (isUnknown) lastUnknown.current = action;
  const { recording } = lastUnknown.current;
  const hasText = draft.reason || Object.values(draft.result).some(Boolean);
  if (!isUnknown && (isSent || !ref.current || !(hasText || isWriting()))) return null;

  const change = (fields) => setDraft((now) => ({ ...now, ...fields }));
  const isFilled = () => [...ref.current.querySelectorAll("input")].every((box) => box.reportValidity());

  async function send() {
    setAsked(null);
    focusCard();
    if (!(await decide("resolve", bodyOf(asked, action, draft)))) return;
    setSent(true);
    setDraft(BLANK);
  }

  const field = (each) => html`
    <${Field} key=${each.name} label=${each.caption} required pattern="\\s*\\S.*" maxlength="500" autocomplete="off"
      value=${textIn(each, draft)} onValue=${(text) => change({ result: { ...draft.result, [each.name]: text } })} />`;
  return html`
    <div class="offer stack resolution" ref=${ref}>
      ${isUnknown && html`<${Hint} action=${action} />`}
      ${
        recording &&
        html`
        <fieldset class="stack">
          <legend>${t(`recording.${recording.by}`)}</legend>
          ${!draft.byHand && recording.fields.length > 0 && html`<div class="fields">${recording.fields.map(field)}</div>`}
          <label>
            <input type="checkbox" required=${recording.by === "hand"} checked=${draft.byHand}
              onChange=${({ target }) => change({ byHand: target.checked })} /> ${t("recordedByHand")}
          </label>
        </fieldset>`
      }
      <${Field} label=${t("reason")} dir="auto" maxlength=${REASON_LENGTH} value=${draft.reason} onValue=${(reason) => change({ reason })} />
      ${
        isUnknown &&
        html`
        <div class="line">
          <${Button} disabled=${busy} onClick=${() => isFilled() && setAsked("succeeded")}>${t("happened")}<//>
          <${Button} disabled=${busy} onClick=${() => setAsked("failed")}>${t("didNotHappen")}<//>
        </div>`
      }
      ${!isUnknown && !busy && html`<${NotSent} />`}
      ${isUnknown && asked && html`<${Question} status=${asked} action=${action} draft=${draft} onConfirm=${send} onCancel=${() => setAsked(null)} />`}
    </div>`;
}
