// Requests as curl commands for this very server, and the first steps with them.
import { t } from "../shared/language.js";
import { html } from "../shared/ui.js";
import { Prose, resolved } from "./schemas.js";

const BASE = new URL(".", location.href).href.slice(0, -1);

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const Command = ({ text }) => html`<pre><code>${text}</code></pre>`;

/** @param {string} method @param {string} path @param {{ token?: string, body?: object }} [options] */
function curl(method, path, { token, body } = {}) {
  const lines = [
    `curl ${method === "get" ? "" : `-X ${method.toUpperCase()} `}${quoted(BASE + path)}`,
    token && `-H "Authorization: Bearer $${token}"`,
    body && "-H 'Content-Type: application/json'",
    body && `-d ${quoted(JSON.stringify(body))}`,
  ];
  return lines.filter(Boolean).join(" \\\n  ");
}

/** The least that `given` accepts. A text that the reader must supply is its name in capitals. */
function sampleOf(given, name = "") {
  const schema = resolved(given);
  const stated = schema.examples?.[0] ?? schema.const ?? schema.enum?.[0];
  const option = (schema.anyOf ?? schema.oneOf)?.[0];
  if (stated !== undefined) return stated;
  if (option) return sampleOf(option, name);
  if (schema.type === "array") return [sampleOf(schema.items ?? {}, name)];
  if (schema.type === "boolean") return true;
  if (["integer", "number"].includes(schema.type)) return schema.minimum ?? 1;
  if (schema.type !== "object") return name.toUpperCase();
  const names = schema.required ?? Object.keys(schema.properties ?? {}).slice(0, 1);
  return Object.fromEntries(names.map((each) => [each, sampleOf(schema.properties[each], each)]));
}

export function Example({ path, method, parameters = [], requestBody, security }) {
  const asked = parameters.filter((each) => each.in === "query" && each.required);
  const query = new URLSearchParams(asked.map(({ name, schema }) => [name, sampleOf(schema, name)]));
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => name.toUpperCase()) + (query.size ? `?${query}` : "");
  const schema = requestBody?.content["application/json"]?.schema;
  const token = security && (path.includes("/admin/") ? "STAFF_TOKEN" : "TOKEN");
  return html`<${Command} text=${curl(method, filled, { token, body: schema && sampleOf(schema) })} />`;
}

const Step = ({ words, command }) =>
  html`<${Prose} text=${t(words)} />${command && html`<${Command} text=${command} />`}`;

export function FirstSteps() {
  const post = (path, body) => curl("post", path, { token: "TOKEN", body });
  const mint = "TOKEN=$(supervisor token --user CUSTOMER_ID)\nSTAFF_TOKEN=$(supervisor token --user NAME --role admin)";
  return html`
    <h2 id="get-a-token">${t("docs.getToken")}</h2>
    <section class="card stack">
      <${Step} words="docs.byCommand" command=${mint} />
      <${Step} words="docs.asGuest" command=${curl("post", "/v1/guests")} />
      <${Step} words="docs.fromSite" />
    </section>
    <h2>${t("docs.firstSteps")}</h2>
    <section class="card stack" id="first-steps">
      <${Step} words="docs.say" command=${post("/v1/chat", { message: t("docs.hello") })} />
      <${Step} words="docs.goOn" command=${post("/v1/chat", { message: "MESSAGE", conversation_id: "CONVERSATION_ID" })} />
      <${Step} words="docs.agree" command=${post("/v1/actions/ACTION_ID/confirm", { token: "ACTION_TOKEN" })} />
    </section>`;
}
