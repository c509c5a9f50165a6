// A box that is in use outlives its purpose: removing it would cost the text, the focus and a half-typed syllable.
import { ErrorLine } from "../../shared/controls.js";
import { t } from "../../shared/language.js";
import { html, useRef } from "../../shared/ui.js";
import { TEXT_BOX } from "../keyboard.js";

export const REASON_LENGTH = 2000;

/** `isWriting()` says whether a box inside the element with `ref` has the focus. */
export function useWriting() {
  const ref = useRef(/** @type {HTMLElement} */ (null));
  const isWriting = () =>
    Boolean(ref.current?.contains(document.activeElement) && document.activeElement.matches(TEXT_BOX));
  return { ref, isWriting };
}

export const NotSent = () => html`<${ErrorLine} problem=${t("notSent")} />`;
