// The OpenAPI document, and how its types are shown. What that document says stays in English.
import { t } from "../shared/language.js";
import { html } from "../shared/ui.js";

export const api = await (await fetch("openapi.json")).json();

const nameOf = (reference) => reference.split("/").pop();
export const resolved = (schema) => (schema.$ref ? api.components.schemas[nameOf(schema.$ref)] : schema);
const joined = (parts) => parts.flatMap((part, at) => (at ? [" | ", part] : [part]));

/** Text in backticks is code. */
export function Prose({ text }) {
  const marked = (paragraph) => paragraph.split("`").map((part, at) => (at % 2 ? html`<code>${part}</code>` : part));
  return text?.split(/\n\s*\n/).map((paragraph) => html`<p>${marked(paragraph)}</p>`);
}

export function typeOf(schema = {}) {
  const [options, values] = [schema.anyOf ?? schema.oneOf, "const" in schema ? [schema.const] : schema.enum];
  if (schema.$ref) return html`<a href="#${nameOf(schema.$ref)}">${resolved(schema).title}</a>`;
  if (options) return joined(options.map(typeOf));
  if (values) return joined(values.map((value) => JSON.stringify(value)));
  if (schema.type === "array") return [t("docs.listOf"), " ", typeOf(schema.items)];
  if (schema.additionalProperties instanceof Object) return [t("docs.mapOf"), " ", typeOf(schema.additionalProperties)];
  return schema.format ?? schema.type ?? "any";
}

function limitsOf(schema) {
  const all = { ...schema.anyOf?.[0], ...schema };
  const keys = ["minimum", "exclusiveMinimum", "maximum", "maxLength", "default"];
  return keys.filter((key) => all[key] != null).map((key) => `${t(`docs.${key}`)} ${JSON.stringify(all[key])}`);
}

export function Property({ name, schema, required, in: place, description = schema.description }) {
  const notes = [place, required && t("docs.required"), ...limitsOf(schema)].filter(Boolean);
  return html`
    <div class="property">
      <code class="key">${name}</code>
      <div><code>${typeOf(schema)}</code> <span class="muted">${notes.join(", ")}</span><${Prose} text=${description} /></div>
    </div>`;
}

export function Properties({ schema }) {
  const { properties, required = [] } = resolved(schema);
  if (!properties) return html`<code>${typeOf(schema)}</code>`;
  return Object.entries(properties).map(
    ([name, property]) => html`<${Property} name=${name} schema=${property} required=${required.includes(name)} />`,
  );
}
