// The API reference, drawn from /openapi.json.
import "../shared/appearance.js";
import { Badge } from "../shared/display.js";
import { Logo } from "../shared/icons.js";
import { t } from "../shared/language.js";
import { html, render } from "../shared/ui.js";
import { Example, FirstSteps } from "./examples.js";
import { api, Properties, Property, Prose, typeOf } from "./schemas.js";

const TONES = { get: "good", delete: "bad" };

const operations = Object.entries(api.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method })),
);
const groups = Object.entries(Object.groupBy(operations, ({ tags }) => tags?.[0] ?? "other"));

const Part = ({ title, children }) => html`<div><h4>${t(title)}</h4>${children}</div>`;

function Answer({ status, description, content = {} }) {
  const shapeOf = (schema) => (schema?.$ref ? typeOf(schema) : Object.keys(schema?.properties ?? {}).join(", "));
  return html`
    <div class="property">
      <code class="key">${status}</code>
      <div>
        ${description}
        ${Object.entries(content).map(([media, { schema }]) => html`<p class="muted">${media} <code>${shapeOf(schema)}</code></p>`)}
      </div>
    </div>`;
}

function Operation({ operation }) {
  const { path, method, operationId, summary, description, parameters, requestBody, responses, security } = operation;
  const body = requestBody?.content["application/json"]?.schema;
  const answers = Object.entries(responses).filter(([status]) => status < "3");
  return html`
    <article class="card stack" id=${operationId}>
      <div class="spread">
        <h3 class="line"><${Badge} tone=${TONES[method] ?? "info"}>${method.toUpperCase()}<//><code>${path}</code></h3>
        <span class="muted">${security ? summary : `${summary} · ${t("docs.noToken")}`}</span>
      </div>
      <${Prose} text=${description} />
      ${parameters && html`<${Part} title="docs.parameters">${parameters.map((each) => html`<${Property} ...${each} />`)}<//>`}
      ${body && html`<${Part} title="docs.body"><${Properties} schema=${body} /><//>`}
      <${Part} title="docs.example"><${Example} ...${operation} /><//>
      <${Part} title="docs.responses">${answers.map(([status, answer]) => html`<${Answer} status=${status} ...${answer} />`)}<//>
    </article>`;
}

const Type = ({ name, schema }) => html`
  <article class="card stack" id=${name}>
    <h3>${schema.title}</h3>
    <${Prose} text=${schema.description} />
    <div><${Properties} schema=${schema} /></div>
  </article>`;

const link = ({ path, method, operationId }) =>
  html`<a href="#${operationId}"><b>${method.toUpperCase()}</b>${path.replace("/v1", "")}</a>`;

const Reference = () => html`
  <nav aria-label=${t("docs.routes")}>${groups.map(([tag, members]) => html`<h2>${tag}</h2>${members.map(link)}`)}</nav>
  <main class="stack">
    <h1 class="line"><${Logo} />${api.info.title} API<${Badge}>${api.info.version}<//></h1>
    <${Prose} text=${t("docs.intro")} />
    <p>${t("docs.placeholders")}</p>
    <a href="openapi.json">openapi.json</a>
    <${FirstSteps} />
    ${groups.map(([tag, members]) => html`<h2>${tag}</h2>${members.map((each) => html`<${Operation} operation=${each} />`)}`)}
    <h2>${t("docs.types")}</h2>
    ${Object.entries(api.components.schemas).map(([name, schema]) => html`<${Type} name=${name} schema=${schema} />`)}
  </main>`;

document.body.replaceChildren();
render(html`<${Reference} />`, document.body);
document.getElementById(location.hash.slice(1))?.scrollIntoView();
