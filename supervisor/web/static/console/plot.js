// Columns made of plain elements, so that they follow the page's width and colours. Each plot is also a table.
import { number, t } from "../shared/language.js";
import { html } from "../shared/ui.js";

const MOST_LABELS = 5;
const COLOURS = 10;

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {any[]} values For each label a number or a decimal string; null if not counted, undefined if there is none.
 * @property {any} total As the server worked it out: a sum here would be inexact for money, and wrong for a median.
 * @property {boolean} [evenAtZero] For a share, of which zero is news.
 * @property {number} [colour] By default its place.
 */

/**
 * @typedef {object} Marks Moments, drawn as lines through their columns.
 * @property {string} name
 * @property {{ column: number, share: number, time: string }[]} all `share` is how far into its column each one is.
 */

export const sum = (values) => values.reduce((total, value) => total + Number(value ?? 0), 0);

/** The lowest of 2, 4, 6, 8, 10, 20, 40... units that holds `value`, so that the middle line is a round number too. */
function ceiling(value, units) {
  const unit = units.findLast((each) => each <= value) ?? 1;
  const power = unit * 10 ** Math.floor(Math.log10(value / unit));
  return [2, 4, 6, 8, 10].find((step) => step * power >= value) * power;
}

export function told(value, format) {
  if (value === null) return t("notCounted");
  return value === undefined ? "–" : format(value);
}

const marksIn = (marks, at) => marks?.all.filter(({ column }) => column === at) ?? [];
const timesOf = (all) => all.map(({ time }) => time).join(", ");

const Figures = ({ title, heading, labels, series, format, marks }) => html`
  <details>
    <summary class="muted">${t("asTable")}<span class="unseen">: ${title}</span></summary>
    <div class="figures" tabindex="0" role="group" aria-label=${title}>
      <table>
        <thead><tr><th scope="col">${heading}</th>${[...series, ...(marks ? [marks] : [])].map(({ name }) => html`<th scope="col">${name}</th>`)}</tr></thead>
        <tbody>
          ${[t("total"), ...labels].map(
            (label, row) => html`
            <tr>
              <th scope="row">${label}</th>
              ${series.map(({ values, total }) => html`<td>${told(row ? values[row - 1] : total, format)}</td>`)}
              ${marks && html`<td>${row ? timesOf(marksIn(marks, row - 1)) : number(marks.all.length)}</td>`}
            </tr>`,
          )}
        </tbody>
      </table>
    </div>
  </details>`;

function Columns({ title, labels, series, format, beside, units, marks }) {
  const heights = labels.map((_, at) => series.map(({ values }) => Number(values[at] ?? 0)));
  const top = ceiling(Math.max(...heights.map((each) => (beside ? Math.max(...each) : sum(each)))) || 1, units);
  const step = Math.ceil(labels.length / MOST_LABELS);
  function column(label, at) {
    const uncounted = series[0].values[at] === null;
    const parts = series.filter(({ values }) => values[at]).map(({ name, values }) => `${name} ${format(values[at])}`);
    const marked = marksIn(marks, at);
    if (marked.length) parts.push(`${marks.name} ${timesOf(marked)}`);
    return html`
      <div class="column ${uncounted ? "uncounted" : ""}" title="${label}: ${uncounted ? t("notCounted") : parts.join(", ") || "–"}">
        ${series.map(({ colour }, place) => html`<div class="bar colour-${colour}" style=${{ height: `${(100 * heights[at][place]) / top}%` }} />`)}
        ${marked.map(({ share }) => html`<div class="mark" style=${{ left: `${100 * share}%` }} />`)}
        ${(labels.length - 1 - at) % step === 0 && html`<span class="tick">${label}</span>`}
      </div>`;
  }
  return html`
    <div class="chart" role="img" aria-label=${t("plotOf", { title })}>
      <div class="scale">${[top, top / 2, 0].map((value) => html`<span>${format(value)}</span>`)}</div>
      <div class="columns ${beside ? "beside" : ""}">${labels.map(column)}</div>
    </div>`;
}

/**
 * Stacked, or `beside` each other. A series with nothing in it is left out. The children stand under the legend.
 * @param {{ title: string, heading?: string, labels: string[], series: Series[], counted: unknown, wide?: boolean,
 *   format?: (value: any) => string, beside?: boolean, units?: number[], marks?: Marks, children?: any }} given
 */
export function Plot({ title, heading = t("when"), labels, series, counted, wide, children, ...drawing }) {
  const { format = number, beside, units = [1] } = drawing;
  const marks = drawing.marks?.all.length ? drawing.marks : undefined;
  const shown = series
    .map((each, place) => ({ ...each, colour: (each.colour ?? place) % COLOURS }))
    .filter(({ total, evenAtZero }) => Number(total) > 0 || (evenAtZero && total === 0));
  const same = { title, labels, series: shown, format, marks };
  const drawn = () => html`
    <${Columns} ...${same} beside=${beside} units=${units} />
    <ul class="legend">
      ${shown.map(({ name, total, colour }) => html`<li><i class="colour-${colour}" />${name} <b>${format(total)}</b></li>`)}
      ${marks && html`<li><i class="marked" />${marks.name} <b>${number(marks.all.length)}</b></li>`}
      ${shown[0].values.includes(null) && html`<li><i class="uncounted" />${t("notCounted")}</li>`}
    </ul>
    ${children}
    <${Figures} ...${same} heading=${heading} />`;
  return html`
    <figure class="card plot ${wide ? "wide" : ""}" aria-label=${title}>
      <h2>${title}</h2>
      ${shown.length ? drawn() : html`<p class="muted nothing">${t(counted ? "nothingToPlot" : "notCounted")}</p>`}
    </figure>`;
}
