// Preact, with htm's tagged templates in place of JSX. A value in a template becomes text, never markup.
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export * from "../vendor/hooks.js";
export { createContext, Fragment, render } from "../vendor/preact.js";

export const html = htm.bind(h);
