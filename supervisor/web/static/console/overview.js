import { get } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { cost, duration, moment, number, percent, t } from "../shared/language.js";
import { empty, header } from "./parts.js";
import { plot, sum } from "./plot.js";

const DAYS = { day: 1, week: 7, month: 30 };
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

/** The start of each column: the last 24 hours, or the last days by this browser's clock. */
function starts(days) {
  const now = new Date();
  if (days === 1) return Array.from({ length: 24 }, (_, at) => new Date((Math.floor(now / 3600_000) - 23 + at) * 3600_000));
  return Array.from({ length: days }, (_, at) => new Date(now.getFullYear(), now.getMonth(), now.getDate() - days + 1 + at));
}

function draw({ hours, bounds }, days) {
  const edges = starts(days);
  const columns = edges.map((_, at) => hours.filter((hour) => edges.findLastIndex((edge) => edge <= new Date(hour.start)) === at));
  const labels = edges.map((edge) => moment(edge, days === 1 ? { hour: "numeric" } : { month: "short", day: "numeric" }));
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
