// Stacked columns, made of plain elements so that they follow the page's width and colours.
import { h } from "../shared/dom.js";
import { number, t } from "../shared/language.js";

const COLOURS = ["#4f68e8", "#17a589", "#e9a23b", "#a56be0", "#e2637a", "#3fb1dc", "#8b93a7", "#8aad3a", "#b5714a", "#d06ac0"];
const MOST_LABELS = 5;

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The lowest of 2, 4, 6, 8, 10, 20, 40... that holds `value`, so that the middle line is a round number too. */
function ceiling(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return [2, 4, 6, 8, 10].find((step) => step * power >= value) * power;
}

/** `series` is [{ name, values }], with a value for each label. */
export function plot(title, labels, series, format = number) {
  const totals = labels.map((_, at) => sum(series.map(({ values }) => values[at])));
  if (!sum(totals)) return h("figure.card.plot", h("figcaption", title), h("p.muted.nothing", t("nothingToPlot")));
  const top = ceiling(Math.max(...totals));
  const colour = (place) => COLOURS[place % COLOURS.length];
  const told = (at) => `${labels[at]}: ${series.filter(({ values }) => values[at]).map(({ name, values }) => `${name} ${format(values[at])}`).join(", ") || 0}`;
  const step = Math.ceil(labels.length / MOST_LABELS);
  const column = (label, at) =>
    h(".column", { title: told(at) },
      series.map(({ values }, place) => h(".bar", { style: { height: `${(100 * values[at]) / top}%`, background: colour(place) } })),
      (labels.length - 1 - at) % step === 0 && h("span.tick", label),
    );
  const description = labels.map((_, at) => totals[at] > 0 && told(at)).filter(Boolean).join("; ");
  return h("figure.card.plot",
    h("figcaption", title),
    h(".chart", { role: "img", "aria-label": description },
      h(".scale", [top, top / 2, 0].map((value) => h("span", format(value)))),
      h(".columns", labels.map(column)),
    ),
    series.length > 1 && h(".legend", series.map(({ name, values }, place) =>
      h("span", h("i", { style: { background: colour(place) } }), `${name} `, h("b", format(sum(values)))))),
  );
}
