// Typing must never become a decision, wherever the focus is. Every key in the console passes through here.
// Space or Enter presses a button only if Tab led to it and nothing was typed since. Otherwise it takes Ctrl+Enter.
// Clicks are not looked at, so a pointer and a screen reader work as ever.
import { composing } from "../shared/controls.js";
import { t } from "../shared/language.js";
import { html, useLayoutEffect, useRef, useState } from "../shared/ui.js";

const PRESSABLE = "button, [type=checkbox]";
export const TEXT_BOX = "input:not([type=checkbox]), textarea, select";
export const CHORD = /Mac|iP/.test(navigator.platform) ? "⌘+Enter" : "Ctrl+Enter";

export const isChord = (event) =>
  event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat && !composing(event);

let tabbing = false;
let tabbedTo = null;
let spaceRefused = false;
// Text was typed outside a box, so the keys that follow are more of that text, not commands.
let astray = false;
/** @type {(words: string) => void} */
let warn = () => {};
const shortcuts = new Set();

function reset() {
  astray = tabbing = false;
  warn("");
}

const isShortcut = ({ code, target }) => !target.closest("dialog") && [...shortcuts].some((take) => take.current(code));

function onKeyDown(event) {
  const { key, target } = event;
  if (!key) return; // as when the browser fills in a form
  if (key === "Tab" || key === "Escape") {
    const meant = key === "Tab" && !astray;
    reset();
    tabbing = meant;
    return;
  }
  tabbing = false;
  if (target.matches(TEXT_BOX)) return;
  if (key === "Enter" || key === " ") return target.matches(PRESSABLE) && press(event);
  if (key.length > 1 && !composing(event)) return;
  tabbedTo = null;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!astray && !event.shiftKey && isShortcut(event)) return event.preventDefault();
  astray = true;
  warn(t("astray"));
}

function press(event) {
  const [chord, plain] = [isChord(event), event.target === tabbedTo && !event.repeat];
  tabbedTo = null;
  if (plain && !chord) return;
  event.preventDefault();
  spaceRefused = event.key === " ";
  if (astray || event.repeat) return;
  if (!chord) return warn(t("notPressed", { chord: CHORD }));
  reset();
  event.target.click();
}

function onKeyUp(event) {
  if (event.key === " " && spaceRefused) event.preventDefault(); // Space presses a button on its way up
  if (event.key === " ") spaceRefused = false;
  tabbing = false;
}

function onFocus({ target }) {
  [tabbedTo, tabbing] = [tabbing ? target : null, false];
  if (target.matches(TEXT_BOX)) reset();
}

function onLeavingWindow() {
  tabbing = false;
}

function onPointerDown() {
  tabbedTo = null;
  reset();
}

/** Guards the keys for as long as it is drawn, and says why one did nothing. */
export function KeyboardGuard() {
  const [warning, setWarning] = useState("");
  useLayoutEffect(() => {
    const drawn = new AbortController();
    const { signal } = drawn;
    warn = setWarning;
    reset();
    addEventListener("keydown", onKeyDown, { signal, capture: true });
    addEventListener("keyup", onKeyUp, { signal, capture: true });
    addEventListener("focusin", onFocus, { signal });
    addEventListener("blur", onLeavingWindow, { signal });
    addEventListener("pointerdown", onPointerDown, { signal });
    return () => drawn.abort();
  }, []);
  return html`<p class="problem banner" role="alert">${warning}</p>`;
}

/**
 * `take` is given a key's `code`, such as "KeyJ", and says whether it took it. It may move the focus or open a box, and no more.
 * @param {(code: string) => boolean} take
 */
export function useShortcuts(take) {
  const latest = useRef(take);
  latest.current = take;
  useLayoutEffect(() => {
    shortcuts.add(latest);
    return () => shortcuts.delete(latest);
  }, []);
}
