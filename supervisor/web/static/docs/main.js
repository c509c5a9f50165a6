// The API reference, drawn from /openapi.json. What that document says stays in English.
import { h, logo } from "../shared/dom.js";
import { t } from "../shared/language.js";

const api = await (await fetch("openapi.json")).json();
const schemas = api.components.schemas;

/** Text in backticks is code. */
const prose = (text) => text?.split(/\n\s*\n/).map((paragraph) => h("p", paragraph.split("`").map((part, at) => (at % 2 ? h("code", part) : part))));
const joined = (parts) => parts.flatMap((part, at) => (at ? [" | ", part] : [part]));
const nameOf = (reference) => reference.split("/").pop();

function type(schema = {}) {
  if (schema.$ref) return h("a", { href: `#${nameOf(schema.$ref)}` }, schemas[nameOf(schema.$ref)].title);
  if (schema.anyOf ?? schema.oneOf) return joined((schema.anyOf ?? schema.oneOf).map(type));
  if (schema.enum ?? "const" in schema) return joined((schema.enum ?? [schema.const]).map((value) => JSON.stringify(value)));
  if (schema.type === "array") return [t("docs.listOf"), " ", type(schema.items)];
  if (schema.additionalProperties instanceof Object) return [t("docs.mapOf"), " ", type(schema.additionalProperties)];
  return schema.format ?? schema.type ?? "any";
}

function limits(schema) {
  const all = { ...schema.anyOf?.[0], ...schema };
  const keys = ["minimum", "exclusiveMinimum", "maximum", "maxLength", "default"];
  return keys.filter((key) => all[key] != null).map((key) => `${t(`docs.${key}`)} ${JSON.stringify(all[key])}`).join(", ");
}

const field = (name, schema, notes, description = schema.description) =>
  h(".property", h("code.key", name), h("", h("code", type(schema)), " ", h("span.muted", [...notes, limits(schema)].filter(Boolean).join(", ")), prose(description)));

function fields(schema) {
  const { properties, required = [] } = schema.$ref ? schemas[nameOf(schema.$ref)] : schema;
  if (!properties) return h("code", type(schema));
  return Object.entries(properties).map(([name, property]) => field(name, property, [required.includes(name) && t("docs.required")]));
}

function operation([path, method, { operationId, summary, description, parameters, requestBody, responses, security }]) {
  const body = requestBody?.content["application/json"]?.schema;
  const answer = ([status, { description, content = {} }]) =>
    h(".property", h("code.key", status), h("", description, Object.entries(content).map(([media, { schema }]) =>
      h("p.muted", media, " ", schema?.$ref ? h("code", type(schema)) : schema?.properties && h("code", Object.keys(schema.properties).join(", "))))));
  return h("article.card.stack", { id: operationId },
    h(".spread", h("h3.line", h(`span.badge.${{ get: "good", delete: "bad" }[method] ?? "info"}`, method.toUpperCase()), h("code", path)), h("span.muted", security ? summary : `${summary} · ${t("docs.noToken")}`)),
    prose(description),
    parameters && h("", h("h4", t("docs.parameters")), parameters.map((given) => field(given.name, given.schema, [given.in, given.required && t("docs.required")], given.description))),
    body && h("", h("h4", t("docs.body")), fields(body)),
    h("", h("h4", t("docs.responses")), Object.entries(responses).filter(([status]) => status < "3").map(answer)),
  );
}

const operations = Object.entries(api.paths).flatMap(([path, methods]) => Object.entries(methods).map((entry) => [path, ...entry]));
const groups = Object.entries(Object.groupBy(operations, ([, , { tags }]) => tags?.[0] ?? "other"));
document.body.append(
  h("nav", { "aria-label": t("docs.routes") },
    groups.map(([tag, members]) => [h("h2", tag), members.map(([path, method, { operationId }]) => h("a", { href: `#${operationId}` }, h("b", method.toUpperCase()), path.replace("/v1", "")))]),
  ),
  h("main.stack",
    h("h1.line", logo(), `${api.info.title} API`, h("span.badge", api.info.version)),
    prose(t("docs.intro")),
    h("a", { href: "openapi.json" }, "openapi.json"),
    groups.map(([tag, members]) => [h("h2", tag), members.map(operation)]),
    h("h2", t("docs.types")),
    Object.entries(schemas).map(([name, schema]) => h("article.card.stack", { id: name }, h("h3", schema.title), prose(schema.description), h("", fields(schema)))),
  ),
);
document.getElementById(location.hash.slice(1))?.scrollIntoView();
