// Passes word of what changed on the server to the parts that show it.
import { useLayoutEffect, useRef } from "./ui.js";

/** @typedef {{ kind?: string, id?: string }} Change With no `id`, any of its kind. With no `kind`, anything. */

const listeners = new Set();

/** @param {Change} [change] */
export function announce(change) {
  for (const listener of [...listeners]) listener(change ?? {});
}

/**
 * @param {string[]} watched Each is a kind, such as "ticket", or one record, such as "ticket:ID".
 * @param {(change: Change) => void} hear
 */
export function useChanges(watched, hear) {
  const latest = useRef(null);
  latest.current = (change) => {
    const concerns = (/** @type {string[]} */ [kind, id]) =>
      kind === change.kind && (!id || !change.id || id === change.id);
    if (!change.kind || watched.map((each) => each.split(":")).some(concerns)) hear(change);
  };
  useLayoutEffect(() => {
    const listener = (change) => latest.current(change);
    listeners.add(listener);
    return () => listeners.delete(listener);
  }, []);
}
