// Unsent text outlives its box: another view, a reload, a change of language, an expired token.
import { thisTab } from "../shared/storage.js";

const KEY = "console-drafts";
let drafts = thisTab.get(KEY) ?? {};

/** Gives `box` its earlier text, and saves what is typed in it. */
export function keepDraft(box, profile, name) {
  box.dataset.draft = `${name} ${profile.user}`;
  box.value = drafts[box.dataset.draft] ?? "";
  box.oninput = () => saveDraft(box);
  return box;
}

export function saveDraft(box, text = box.value) {
  drafts[box.dataset.draft] = text || undefined;
  thisTab.set(KEY, drafts);
}

export function dropDraft(box) {
  box.oninput = null;
  saveDraft(box, "");
}

export const dropDrafts = () => thisTab.set(KEY, (drafts = {}));
