// What the chat and the console both show: messages, badges, sources and a turn's trace.
import { h, icon } from "./dom.js";
import { cost, duration, moment, number, percent, relative, t } from "./language.js";

const TONES = {
  good: ["ok", "succeeded", "answered"],
  wait: ["pending", "proposed", "needs_confirmation", "unknown", "open"],
  bad: ["error", "refused", "failed", "budget_exceeded"],
  info: ["running", "settling", "handed_off", "joined"],
};

export function badge(kind, value, text = t(`${kind}.${value}`)) {
  return h(`span.badge.${Object.keys(TONES).find((tone) => TONES[tone].includes(value)) ?? ""}`, text);
}

export const when = (time) => h("time.relative", { datetime: time, title: moment(time) }, relative(time));
setInterval(() => document.querySelectorAll("time.relative").forEach((time) => (time.textContent = relative(time.dateTime))), 20_000);

export const facts = (pairs) => h("dl.facts", pairs.filter(Boolean).map(([name, value]) => [h("dt", name), h("dd", value)]));

export const shown = (value) => (typeof value === "string" ? value : JSON.stringify(value));

export function bubble(role, speaker, text, ...more) {
  return h(`.message.${role}`, h(role === "staff" ? ".speaker" : ".unseen", speaker), h("p.bubble", { dir: "auto" }, text), more);
}

export function sources(citations) {
  const source = ({ title, section, page, document, url, text }) =>
    h("details.source",
      h("summary", icon("document"), [...new Set([title, section, page && t("page", { page })])].filter(Boolean).join(" · ")),
      h("blockquote", text),
      h("p.muted", document, " ", /^https?:\/\//i.test(url) && h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, t("openSource"))),
    );
  return citations.length > 0 && h(".sources", { role: "group", "aria-label": t("sources") }, citations.map(source));
}

export const routeLine = ({ agent, tool, confidence, sure }) =>
  h(".line", h("code", tool ? `${agent} › ${tool}` : agent), h("span.muted", t("confidence", { share: percent(confidence) })), !sure && badge("", "pending", t("unsure")));

function callLine(call) {
  const given = Object.entries(call.arguments).map(([name, value]) => `${name}: ${shown(value)}`);
  return h(".line", h("code", `${call.tool}(${given.join(", ")})`), badge("outcome", call.outcome));
}

export function trace({ routes, tool_calls, usage, status }) {
  const tokens = number(usage.input_tokens + usage.output_tokens);
  return h(".trace", facts([
    [t("route"), routes.length ? routes.map(routeLine) : t("none")],
    [t("toolCalls"), tool_calls.length ? tool_calls.map(callLine) : t("none")],
    [t("result"), t(`turn.${status}`)],
    [t("time"), duration(usage.seconds)],
    [t("cost"), `${cost(usage.usd)} (${usage.model_calls ? t("modelUse", { calls: usage.model_calls, tokens }) : t("noModel")})`],
  ]));
}
