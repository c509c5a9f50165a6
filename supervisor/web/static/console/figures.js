// A report's figures, as tiles and plots.
import { cost, duration, moment, number, percent, t } from "../shared/language.js";
import { html } from "../shared/ui.js";
import { Plot, sum, told } from "./plot.js";

/** With the colour of each, in the order in which they are stacked. */
const ENDINGS = {
  resolved: 1,
  handed_off: 0,
  needed_staff: 3,
  declined: 2,
  abandoned: 8,
  failed: 4,
  unhelpful: 9,
  open: 5,
  no_request: 6,
};
const TIME_UNITS = { second: 1, minute: 60, hour: 3600, day: 86_400 };

function wait(seconds) {
  const [unit, size] = Object.entries(TIME_UNITS).findLast(([, size]) => size <= seconds) ?? ["second", 1];
  return number(seconds / size, { style: "unit", unit, maximumFractionDigits: 1 });
}

/** Never rounded, and with the currency's code, since several share the dollar sign. */
function exactly(amount, currency) {
  const digits = { maximumFractionDigits: 20 };
  if (!/^[A-Z]{3}$/.test(currency)) return `${number(amount, digits)} ${currency}`;
  return number(amount, { style: "currency", currency, currencyDisplay: "code", ...digits });
}

const share = (part, whole) => (whole ? part / whole : undefined);
const partOf = (part, whole) => t("partOfWhole", { part: number(part), whole: number(whole) });

/** What the tiles and plots of one report share. A `group` is one of a span's figures, which is null if not counted. */
function partsOf({ total, spans, step, timezone: timeZone }) {
  /** @type {Intl.DateTimeFormatOptions} */
  const asDay = { month: "short", day: "numeric", timeZone };
  const labels = spans.map(({ start }) => moment(start, step === "hour" ? { hour: "numeric", timeZone } : asDay));
  const series = (name, group, pick, colour) => {
    const [whole, ...values] = [total, ...spans].map((span) => span[group] && pick(span[group]));
    return { name, total: whole, values, colour };
  };
  /** `read` gives the value and the lines under it. */
  function tile(name, group, format, read) {
    const [value, ...notes] = total[group] ? read(total[group]) : [null];
    const first = spans.find((span) => span[group]);
    if (first && first !== spans[0]) notes.push(t("countedFrom", { day: moment(first.start, asDay) }));
    return html`
      <div class="card tile">
        <dt class="muted">${name}</dt>
        <dd class="value">${told(value, format)}</dd>
        ${notes.filter(Boolean).map((note) => html`<dd class="muted">${note}</dd>`)}
      </div>`;
  }
  const plot = (title, group, all, more = {}) =>
    html`<${Plot} key=${title} title=${title} labels=${labels} series=${all} counted=${total[group]} ...${more} />`;
  return { series, tile, plot };
}

function moneyPlots({ total }, { series, plot }) {
  const currencies = [...new Set(total.money?.map(({ currency }) => currency))];
  if (!currencies.length) return plot(t("moneyMoved"), "money", []);
  return currencies.map((currency) => {
    const own = total.money.filter((each) => each.currency === currency);
    const amountOf = (tool) => (all) => all.find((each) => each.currency === currency && each.tool === tool)?.amount;
    const tools = own.map(({ tool }) => series(tool, "money", amountOf(tool)));
    const count = number(sum(own.map(({ actions }) => actions)));
    return plot(t("moneyMovedIn", { currency }), "money", tools, {
      format: (amount) => exactly(amount, currency),
      children: html`<p class="muted">${t("actionsCounted", { count })}</p>`,
    });
  });
}

export function ServiceFigures({ report }) {
  const parts = partsOf(report);
  const { series, tile, plot } = parts;
  const { handoffs, first_answers: answers } = report.total;
  const endings = Object.entries(ENDINGS).map(([name, colour]) =>
    series(t(`ending.${name}`), "conversations", ({ outcomes }) => outcomes[name], colour),
  );
  const reasons = Object.keys(handoffs ?? {})
    .sort((one, other) => handoffs[other] - handoffs[one])
    .map((reason) => series(t(`reason.${reason}`), "handoffs", (counts) => counts[reason] ?? 0));
  const waits = ["median", "p90"].map((name) =>
    series(t(name), "first_answers", (times) => times[`${name}_seconds`] ?? undefined),
  );
  const thumbs = Object.entries({ up: 1, down: 4 }).map(([name, colour]) =>
    series(t(`thumb.${name}`), "thumbs", (counts) => counts[name], colour),
  );
  return html`
    <dl class="tiles">
      ${tile(t("resolvedAlone"), "conversations", percent, ({ outcomes, resolved_share }) => [
        resolved_share ?? undefined,
        partOf(outcomes.resolved, sum(Object.values(outcomes)) - outcomes.open - outcomes.no_request),
      ])}
      ${tile(t("handoffs"), "handoffs", number, (counts) => [
        sum(Object.values(counts)),
        answers && t("unanswered", { count: number(answers.unanswered) }),
      ])}
      ${tile(t("medianFirstAnswer"), "first_answers", wait, ({ answered, median_seconds, p90_seconds }) =>
        answered ? [median_seconds, t("p90Is", { time: wait(p90_seconds) })] : [undefined],
      )}
      ${tile(t("thumbsUp"), "thumbs", percent, ({ up, down }) => [share(up, up + down), partOf(up, up + down)])}
    </dl>
    <div class="plots">
      ${plot(t("howEnded"), "conversations", endings, { wide: true, children: html`<p class="muted">${t("resolvedHint")}</p>` })}
      ${plot(t("whyHandedOff"), "handoffs", reasons)}
      ${plot(t("firstAnswer"), "first_answers", waits, { format: wait, beside: true, units: Object.values(TIME_UNITS) })}
      ${moneyPlots(report, parts)}
      ${plot(t("thumbs"), "thumbs", thumbs)}
    </div>`;
}

function retrainingMarks({ retrainings, spans, timezone: timeZone }) {
  const all = retrainings.map((time) => {
    const at = Date.parse(time);
    const column = spans.findLastIndex(({ start }) => Date.parse(start) <= at);
    const [start, end] = [spans[column].start, spans[column].end].map(Date.parse);
    return { column, share: (at - start) / (end - start), time: moment(time, { timeStyle: "short", timeZone }) };
  });
  return { name: t("retrainings"), all };
}

export function TurnFigures({ report }) {
  const { series, tile, plot } = partsOf(report);
  const { bounds, total } = report;
  const buckets = [...bounds.map((bound) => `≤ ${duration(bound)}`), `> ${duration(bounds.at(-1))}`];
  const slowest = ({ seconds, count }) =>
    buckets.find((_, at) => count && sum(seconds.slice(0, at + 1)) >= 0.95 * count);
  const agents = Object.keys(total.turns?.agents ?? {})
    .sort()
    .map((agent) => series(agent, "turns", ({ agents }) => agents[agent] ?? 0));
  const byModel = [
    series(t("withoutModel"), "turns", (turns) => turns.without_model, 1),
    series(t("withModel"), "turns", (turns) => turns.served - turns.without_model, 0),
    series(t("notServed"), "turns", (turns) => turns.count - turns.served, 6),
  ];
  const needing = series(t("needsModel"), "turns", (turns) => share(turns.needing_model, turns.served), 0);
  const durations = [{ name: t("turns"), values: total.turns?.seconds, total: total.turns?.count }];
  return html`
    <h2>${t("assistantsWork")}</h2>
    <dl class="tiles">
      ${tile(t("withoutModel"), "turns", percent, (turns) => [share(turns.without_model, turns.served), partOf(turns.without_model, turns.served)])}
      ${tile(t("latency"), "turns", String, (turns) => [slowest(turns)?.replace("≤ ", "")])}
      ${tile(t("spend"), "turns", cost, ({ usd }) => [usd])}
      ${tile(t("budgetStops"), "turns", number, ({ budget_stops }) => [budget_stops])}
    </dl>
    <div class="plots">
      ${plot(t("modelShare"), "turns", [{ ...needing, evenAtZero: true }], {
        wide: true,
        format: percent,
        marks: retrainingMarks(report),
        children: html`<p class="muted">${t("modelShareHint")}</p>`,
      })}
      ${plot(t("byAgent"), "turns", agents)}
      ${plot(t("turns"), "turns", byModel)}
      ${plot(t("byDuration"), "turns", durations, { labels: buckets, heading: t("time") })}
      ${plot(t("spend"), "turns", [series(t("spend"), "turns", ({ usd }) => usd)], { format: cost })}
    </div>`;
}
