// Unsent text outlives its box: another view, a reload, a change of language, a new sign-in. It ends with the tab.
import { thisTab } from "./storage.js";
import { useLayoutEffect, useState } from "./ui.js";

const KEY = "drafts";
/** @type {Record<string, any>} */
let drafts = thisTab.get(KEY) ?? {};
let owner = "";
const boxes = new Set();

function keep(all) {
  drafts = all;
  thisTab.set(KEY, drafts);
  for (const redraw of boxes) redraw(drafts);
}

/** From now on, only this user's drafts are shown. */
export function showDraftsOf(user) {
  owner = user;
}

const isOwn = (key) => JSON.parse(key)[0] === owner;

export const hasDrafts = () => Object.keys(drafts).some((key) => isOwn(key) && drafts[key]);

export const dropDrafts = () => keep(Object.fromEntries(Object.entries(drafts).filter(([key]) => !isOwn(key))));

/** For someone who has signed in: what they typed as `earlier` is now the shown user's. */
export function inheritDrafts(earlier, isWanted) {
  const all = { ...drafts };
  for (const [key, value] of Object.entries(drafts)) {
    const [user, name] = JSON.parse(key);
    if (user !== earlier || value === undefined) continue;
    delete all[key];
    if (isWanted(name)) all[JSON.stringify([owner, name])] = value;
  }
  keep(all);
}


/**
 * Like `useState`, for any JSON. Setting `empty` forgets the draft. The setter still works once its box is gone.
 * @param {string} name
 * @param {any} [empty]
 * @returns {[any, (next: any) => void]}
 */
export function useDraft(name, empty = "") {
  const key = JSON.stringify([owner, name]);
  const [, setSeen] = useState(drafts[key]);
  useLayoutEffect(() => {
    const redraw = (all) => setSeen(all[key]);
    redraw(drafts);
    boxes.add(redraw);
    return () => boxes.delete(redraw);
  }, [key]);
  function set(next) {
    const value = typeof next === "function" ? next(drafts[key] ?? empty) : next;
    keep({ ...drafts, [key]: JSON.stringify(value) === JSON.stringify(empty) ? undefined : value });
  }
  return [drafts[key] ?? empty, set];
}
