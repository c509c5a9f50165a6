import { download, get } from "../shared/api.js";
import { useChanges } from "../shared/changes.js";
import { Button, ErrorLine, Field, Form } from "../shared/controls.js";
import { useDraft } from "../shared/drafts.js";
import { language, t } from "../shared/language.js";
import { Progress, useLoad, useSubmit } from "../shared/loading.js";
import { html, useEffect, useState } from "../shared/ui.js";
import { ServiceFigures, TurnFigures } from "./figures.js";
import { View } from "./layout.js";

const DAYS = { day: 1, week: 7, month: 30, period: 90 };
const TABS = Object.keys(DAYS);
const CALM_MS = 20_000; // a report is much work for the server, and a busy desk changes all the time

export const overview = { tabs: TABS, Page: Overview };

/** The chosen days are in the address, as #overview/period/FIRST_LAST, so that it can be passed on. */
function Overview({ tab, id }) {
  const [first, last] = id?.split("_") ?? [];
  const query = { days: DAYS[tab], first, last };
  const load = useLoad(() => get("admin/report", query), [tab, id]);
  const report = load.data;
  useReloadWhenCalm(load);
  return html`
    <${View} name="overview" tabs=${TABS} tab=${tab}>
      ${tab === "period" && html`<${Days} first=${first ?? report?.first} last=${last ?? report?.last} />`}
      <${Progress} of=${load} />
      ${report && html`<${Heading} report=${report} /><${ServiceFigures} report=${report} /><${TurnFigures} report=${report} />`}
    <//>`;
}

function useReloadWhenCalm({ data, reload }) {
  const [changed, setChanged] = useState(false);
  useChanges(["conversation", "ticket", "action"], () => setChanged(true));
  useEffect(() => {
    if (!changed && !data?.catching_up) return;
    const timer = setTimeout(() => {
      setChanged(false);
      reload();
    }, CALM_MS);
    return () => clearTimeout(timer);
  }, [changed, data, reload]);
}

function Days(shown) {
  const [typed, setTyped] = useDraft("report days", {});
  const days = { first: shown.first ?? "", last: shown.last ?? "", ...typed };
  function show() {
    location.assign(`#overview/period/${days.first}_${days.last}`);
    setTyped({});
  }
  const field = (name) => html`
    <${Field} type="date" required label=${t(`${name}Day`)} value=${days[name]}
      onValue=${(day) => setTyped({ ...typed, [name]: day })} />`;
  return html`<${Form} class="days" onSubmit=${show}>${field("first")}${field("last")}<button>${t("showPeriod")}</button><//>`;
}

function Heading({ report: { first, last, timezone, catching_up } }) {
  const { run, problem } = useSubmit();
  const days = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeZone: "UTC" });
  const save = () => run(() => download("admin/report.csv", { first, last }, `report-${first}-${last}.csv`));
  return html`
    <div class="spread">
      <p class="muted" role="status">
        ${t("periodIn", { period: days.formatRange(new Date(first), new Date(last)), zone: timezone })}
        ${catching_up && html`<br />${t("catchingUp")}`}
      </p>
      <${Button} class="download" onClick=${save}>${t("downloadCsv")}<//>
    </div>
    ${problem && html`<${ErrorLine} problem=${problem} />`}`;
}
