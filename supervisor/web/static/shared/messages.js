// What the chat and the console both show of a turn.
import { Badge, Facts, Status, shown } from "./display.js";
import { Icon } from "./icons.js";
import { cost, duration, number, percent, t } from "./language.js";
import { html } from "./ui.js";

/** `text` may hold elements, such as links. The children stand below it. */
export const Bubble = ({ role, speaker, text, children }) => html`
  <div class="message ${role}">
    <div class=${role === "staff" ? "speaker" : "unseen"}>${speaker}</div>
    <p class="bubble" dir="auto">${text}</p>
    ${children}
  </div>`;

function Source({ title, section, page, document, url, text }) {
  const name = [...new Set([title, section, page && t("page", { page })])].filter(Boolean).join(" · ");
  const link =
    /^https?:\/\//i.test(url) && html`<a href=${url} target="_blank" rel="noopener noreferrer">${t("openSource")}</a>`;
  return html`
    <details class="source">
      <summary><${Icon} name="document" />${name}</summary>
      <blockquote>${text}</blockquote>
      <p class="muted">${document} ${link}</p>
    </details>`;
}

export const Sources = ({ citations }) =>
  citations.length > 0 &&
  html`
    <div class="sources" role="group" aria-label=${t("sources")}>
      ${citations.map((citation) => html`<${Source} ...${citation} />`)}
    </div>`;

export const RouteLine = ({ route: { agent, tool, confidence, sure } }) => html`
  <div class="line">
    <code>${tool ? `${agent} › ${tool}` : agent}</code>
    <span class="muted">${t("confidence", { share: percent(confidence) })}</span>
    ${!sure && html`<${Badge} tone="wait">${t("unsure")}<//>`}
  </div>`;

function CallLine({ call }) {
  const given = Object.entries(call.arguments).map(([name, value]) => `${name}: ${shown(value)}`);
  return html`<div class="line"><code>${call.tool}(${given.join(", ")})</code><${Status} kind="outcome" value=${call.outcome} /></div>`;
}

export function Trace({ turn: { routes, tool_calls, usage, status } }) {
  const tokens = number(usage.input_tokens + usage.output_tokens);
  const model = usage.model_calls ? t("modelUse", { calls: usage.model_calls, tokens }) : t("noModel");
  const pairs = [
    [t("route"), routes.length ? routes.map((route) => html`<${RouteLine} route=${route} />`) : t("none")],
    [t("toolCalls"), tool_calls.length ? tool_calls.map((call) => html`<${CallLine} call=${call} />`) : t("none")],
    [t("result"), t(`turn.${status}`)],
    [t("time"), duration(usage.seconds)],
    [t("cost"), `${cost(usage.usd)} (${model})`],
  ];
  return html`<div class="trace"><${Facts} pairs=${pairs} /></div>`;
}
