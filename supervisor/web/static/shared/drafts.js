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

/**
 * For someone who goes on under another id: the drafts of `earlier` end, and `merge` says what the shown user gets.
 * @param {string} earlier
 * @param {(theirs: Record<string, any>, own: Record<string, any>) => Record<string, any>} merge Drafts by name.
 */
export function inheritDrafts(earlier, merge) {
  const all = Object.entries(drafts).map(([key, value]) => [...JSON.parse(key), value]);
  const of = (wanted) => Object.fromEntries(all.filter(([user]) => user === wanted).map(([, ...draft]) => draft));
  const gained = Object.entries(merge(of(earlier), of(owner))).map((draft) => [owner, ...draft]);
  const staying = [...all.filter(([user]) => user !== earlier), ...gained];
  keep(Object.fromEntries(staying.map(([user, name, value]) => [JSON.stringify([user, name]), value])));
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
