import { html } from "./ui.js";

const ICONS = {
  chat: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z",
  check: "m5 12.5 4.5 4.5L19 7",
  approvals: "M12 3 4.5 6v6c0 4.5 3 7.5 7.5 9 4.5-1.5 7.5-4.5 7.5-9V6zm-3 9 2 2 4-4",
  tickets: "M3 13h5l2 3h4l2-3h5M3 13l3-8h12l3 8v6H3z",
  conversations: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm9 16-4-4",
  review: "M5 21V4h13l-3 4.5 3 4.5H5",
  gaps: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8m0 3v.1",
  jobs: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 4v5l3.5 2",
  overview: "M5 20v-8m7 8V4m7 16V9",
  workspace: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h6v6h-6z",
  document: "M6 3h8l5 5v13H6zm8 0v5h5",
  up: "M7 11v9H3v-9zm0 0 4-8a2.5 2.5 0 0 1 2.5 3L13 9h6a2 2 0 0 1 2 2.4l-1.4 7A2 2 0 0 1 17.6 20H7",
  down: "M17 13V4h4v9zm0 0-4 8a2.5 2.5 0 0 1-2.5-3l.5-3H5a2 2 0 0 1-2-2.4l1.4-7A2 2 0 0 1 6.4 4H17",
  send: "M12 19V5m-6 6 6-6 6 6",
  plus: "M12 5v14M5 12h14",
  back: "m15 5-7 7 7 7",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  close: "M6 6l12 12M18 6 6 18",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  list: "M4 6h16M4 12h16M4 18h10",
  lock: "M5 11h14v9H5zm3 0V8a4 4 0 0 1 8 0v3",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21a8 6 0 0 1 16 0",
  leave: "M10 4H5v16h5m5-12 4 4-4 4m4-4H9",
};

export const Icon = ({ name }) => html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

export const Logo = () => html`<img class="logo" src=${new URL("../icon.svg", import.meta.url).href} alt="" />`;
