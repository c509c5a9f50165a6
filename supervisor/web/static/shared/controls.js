// What people press and type in. Any other attribute goes on to the element.
import { Icon } from "./icons.js";
import { t } from "./language.js";
import { html, useId, useLayoutEffect, useRef } from "./ui.js";

/** Whether the key belongs to an input method, as the Enter that ends a Korean syllable does. */
export const composing = (event) => event.isComposing || event.keyCode === 229;

export const Button = (attributes) => html`<button type="button" ...${attributes} />`;

export const IconButton = ({ icon, label, ...rest }) =>
  html`<${Button} class="icon-button" aria-label=${label} title=${label} ...${rest}><${Icon} name=${icon} /><//>`;

export function Form({ onSubmit, ...rest }) {
  function submit(event) {
    event.preventDefault();
    onSubmit();
  }
  return html`<form ...${rest} onSubmit=${submit} />`;
}

/** A labelled `input`, or what `as` names. `onValue` is given the text. */
export function Field({ label, hint, onValue, as = "input", ...rest }) {
  const id = useId();
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      <${as} id=${id} aria-describedby=${hint && `${id}-hint`} onInput=${({ target }) => onValue(target.value)} ...${rest} />
      ${hint && html`<p class="muted" id="${id}-hint">${hint}</p>`}
    </div>`;
}

/** Enter submits its form. Shift+Enter makes a new line. */
export function MessageBox({ label, onValue, ...rest }) {
  function onKeyDown(event) {
    if (event.key !== "Enter" || event.shiftKey || composing(event)) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  }
  return html`
    <textarea class="message-box" rows="1" dir="auto" placeholder=${label} aria-label=${label}
      onKeyDown=${onKeyDown} onInput=${({ target }) => onValue(target.value)} ...${rest} />`;
}

/** Always drawn, so that a screen reader notices when it fills. `problem` is an error, a text or nothing. */
export const ErrorLine = ({ problem, onRetry }) => html`
  <p class="problem" role="alert">
    ${problem?.message ?? problem}
    ${problem && onRetry && html` <${Button} class="link" onClick=${() => onRetry()}>${t("tryAgain")}<//>`}
  </p>`;

/** A modal question, open for as long as it is drawn. The focus starts on Cancel, and goes back where it was. */
export function Confirm({ title, verb, danger, busy, problem, onConfirm, onCancel, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement} */ (null));
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element.showModal();
    return () => element.close();
  }, []);
  return html`
    <dialog class="card" ref=${dialog} aria-labelledby=${id} onClose=${() => dialog.current && onCancel()}>
      <div class="stack">
        <h2 id=${id}>${title}</h2>
        ${children}
        <${ErrorLine} problem=${problem} />
        <div class="line end">
          <${Button} autofocus onClick=${() => onCancel()}>${t("cancel")}<//>
          <${Button} class=${danger ? "danger" : "primary"} disabled=${busy} onClick=${() => onConfirm()}>${verb}<//>
        </div>
      </div>
    </dialog>`;
}
