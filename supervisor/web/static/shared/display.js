// Small parts that show a value.
import { Icon } from "./icons.js";
import { moment, relative, t } from "./language.js";
import { html, useEffect, useState } from "./ui.js";

const TONES = {
  good: ["ok", "succeeded", "answered"],
  wait: ["pending", "proposed", "needs_confirmation", "unknown", "open", "waiting"],
  bad: ["error", "refused", "failed", "budget_exceeded"],
  info: ["running", "settling", "handed_off", "joined"],
};

/** `tone` is good, wait, bad, info or nothing. */
export const Badge = ({ tone = "", children }) => html`<span class="badge ${tone}">${children}</span>`;

/** The badge whose words are at `kind.value` in pages.yaml. */
export function Status({ kind, value }) {
  const tone = Object.keys(TONES).find((each) => TONES[each].includes(value));
  return html`<${Badge} tone=${tone}>${t(`${kind}.${value}`)}<//>`;
}

/** Nothing for zero. */
export const Count = ({ value }) => value > 0 && html`<span class="count">${value > 999 ? "999+" : value}</span>`;

/** Such as "5 minutes ago", kept current. */
export function When({ time }) {
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  return html`<time datetime=${time} title=${moment(time)}>${relative(time)}</time>`;
}

/** `pairs` holds [name, value], or something false to leave out. */
export const Facts = ({ pairs }) =>
  html`<dl class="facts">${pairs.filter(Boolean).map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;

export const Empty = ({ icon = "check", children }) =>
  html`<div class="empty"><${Icon} name=${icon} /><p>${children}</p></div>`;

export const shown = (value) => (typeof value === "string" ? value : JSON.stringify(value));
