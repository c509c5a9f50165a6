// Typing must never become a decision, wherever the focus is. Every key in the console passes through here.
// Space or Enter presses a button only if Tab led to it and nothing was typed since. Otherwise it takes Ctrl+Enter.
// Clicks are not looked at, so a pointer and a screen reader work as ever.
import { fill } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { banner } from "./parts.js";

const PRESSABLE = "button, [type=checkbox]";
export const TEXT_BOX = "input:not([type=checkbox]), textarea";
export const CHORD = /Mac|iP/.test(navigator.platform) ? "⌘+Enter" : "Ctrl+Enter";

export const composing = (event) => event.isComposing || event.keyCode === 229;
export const isChord = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat && !composing(event);

let tabbing = false;
let tabbedTo = null;
let spaceRefused = false;
// Text was typed outside a box, so the keys that follow are more of that text, not commands.
let astray = false;

function warn(words) {
  banner.dataset.from = "keyboard";
  if (banner.textContent !== words) fill(banner, words);
}

function reset() {
  astray = tabbing = false;
  if (banner.dataset.from === "keyboard") fill(banner);
}

function onKeyDown(event, shortcut) {
  const { key, target } = event;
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
  if (!astray && !event.shiftKey && shortcut(event.code)) return event.preventDefault();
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

/** `shortcut(code)` says whether it took the key. It may move the focus or open a box, and no more. */
export function guardKeyboard(active, shortcut) {
  addEventListener("keydown", (event) => active() && event.key && onKeyDown(event, shortcut), true);
  addEventListener("keyup", (event) => {
    if (event.key === " " && spaceRefused) event.preventDefault(); // Space presses a button on its way up
    if (event.key === " ") spaceRefused = false;
    tabbing = false;
  }, true);
  addEventListener("focusin", ({ target }) => {
    [tabbedTo, tabbing] = [tabbing ? target : null, false];
    if (target.matches(TEXT_BOX)) reset();
  });
  addEventListener("blur", () => (tabbing = false));
  addEventListener("pointerdown", () => {
    tabbedTo = null;
    reset();
  });
}
