import { get } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { cost, duration, moment, number, percent, t } from "../shared/language.js";
import { empty, header } from "./parts.js";
import { plot, sum } from "./plot.js";

const DAYS = { day: 1, week: 7, month: 30 };
const HOUR = 3600_000;
const TABS = Object.keys(DAYS);

export const overview = { tabs: TABS, open };

async function open(tab) {
  const body = h(".stack");
  let drawn;
  async function refresh() {
    const figures = await get("admin/overview", { hours: 24 * DAYS[tab] });
    if (drawn !== (drawn = JSON.stringify(figures))) fill(body, draw(figures, DAYS[tab]));
  }
  await refresh();
  return { element: h(".view", header("overview", TABS, tab), body), refresh };
}

/** The last 24 hours, or the last days in the workspace's time zone: each with its label and its hours. */
function periods(hours, days, timeZone) {
  const format = new Intl.DateTimeFormat("en-US", { timeZone });
  // A local day as its midnight in UTC, where every day is as long as the next.
  function dayOf(time) {
    const { year, month, day } = Object.fromEntries(format.formatToParts(time).map(({ type, value }) => [type, value]));
    return Date.UTC(year, month - 1, day);
  }
  const [count, length, startOf, label] = days === 1
    ? [24, HOUR, (time) => time - (time % HOUR), { hour: "numeric", timeZone }]
    : [days, 24 * HOUR, dayOf, { month: "short", day: "numeric", timeZone: "UTC" }];
  const starts = hours.map((hour) => startOf(Date.parse(hour.start)));
  return Array.from({ length: count }, (_, at) => startOf(Date.now()) - (count - 1 - at) * length)
    .map((start) => ({ label: moment(start, label), hours: hours.filter((_, at) => starts[at] === start) }));
}

function draw({ hours, timezone, bounds }, days) {
  const shown = periods(hours, days, timezone);
  const columns = shown.map((period) => period.hours);
  const labels = shown.map((period) => period.label);
  const series = (name, pick) => ({ name, values: columns.map((column) => sum(column.map((hour) => pick(hour) ?? 0))) });
  const total = ({ values }) => sum(values);

  const turns = series(t("turns"), (hour) => hour.turns);
  if (!total(turns)) return empty(t("empty.overview"), "overview");
  const direct = series(t("withoutModel"), (hour) => hour.without_model);
  const spend = series(t("spend"), (hour) => hour.usd);
  const handoffs = series(t("handoffs"), (hour) => hour.handoffs);
  const stops = series(t("budgetStops"), (hour) => hour.statuses.budget_exceeded);
  const agents = [...new Set(hours.flatMap((hour) => Object.keys(hour.agents)))].sort();
  const buckets = [...bounds.map((bound) => `≤ ${duration(bound)}`), `> ${duration(bounds.at(-1))}`];
  const durations = buckets.map((_, at) => total(series("", (hour) => hour.seconds[at])));
  const percentile = durations.findIndex((_, at) => sum(durations.slice(0, at + 1)) >= 0.95 * total(turns));

  const tile = (name, value) => h(".card.tile", h("dt.muted", name), h("dd", value));
  return [
    h("dl.tiles",
      tile(turns.name, number(total(turns))),
      tile(direct.name, percent(total(direct) / total(turns))),
      tile(t("latency"), buckets[percentile].replace("≤ ", "")),
      tile(spend.name, cost(total(spend))),
      tile(handoffs.name, number(total(handoffs))),
      tile(stops.name, number(total(stops))),
    ),
    h(".plots",
      plot(t("byAgent"), labels, agents.map((agent) => series(agent, (hour) => hour.agents[agent]))),
      plot(direct.name, labels, [direct, series(t("withModel"), (hour) => hour.turns - hour.without_model)]),
      plot(t("byDuration"), buckets, [{ name: turns.name, values: durations }]),
      plot(spend.name, labels, [spend], cost),
      plot(t("interruptions"), labels, [handoffs, stops]),
    ),
  ];
}
