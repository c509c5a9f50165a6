// The history's filters. They outlive a reload, as any typed text does.
import { Button, Field, Form } from "../../shared/controls.js";
import { useDraft } from "../../shared/drafts.js";
import { t } from "../../shared/language.js";
import { html } from "../../shared/ui.js";

const STATUSES = ["pending", "running", "settling", "unknown", "succeeded", "failed", "rejected", "expired", "stale"];
const BOXES = { q: "search", user: "text", decided_by: "text", tool: "text", since: "date", until: "date" };

/** `typed` is what the form holds, and `asked` what was last searched for. */
export function useSearch() {
  const [typed, setTyped] = useDraft("action filters", {});
  const [asked, setAsked] = useDraft("action search", {});
  function show(filters) {
    setTyped(filters);
    setAsked(filters);
    location.hash = "approvals/history";
  }
  return { typed, setTyped, asked, show };
}

/** Days are those of this browser, as the times that it shows are. */
function startOf(day, later) {
  if (!day) return "";
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + later);
  return start.toISOString();
}

export function queryOf({ since, until, ...texts }) {
  const trimmed = Object.entries(texts).map(([name, text]) => [name, text.trim()]);
  return { ...Object.fromEntries(trimmed), since: startOf(since, 0), until: startOf(until, 1) };
}

export function SearchForm() {
  const { typed, setTyped, show } = useSearch();
  const bound = (name) => ({
    label: t(`filter.${name}`),
    value: typed[name] ?? "",
    onValue: (text) => setTyped((now) => ({ ...now, [name]: text })),
  });
  const box = ([name, type]) =>
    html`<${Field} type=${type} maxlength="255" max=${type === "date" ? "2999-12-31" : null} ...${bound(name)} />`;
  return html`
    <${Form} class="card filters" role="search" onSubmit=${() => show(typed)}>
      ${Object.entries(BOXES).map(box)}
      <${Field} as="select" ...${bound("status")}>
        <option value="">${t("filter.any")}</option>
        ${STATUSES.map((status) => html`<option value=${status}>${t(`action.${status}`)}</option>`)}
      <//>
      <div class="line">
        <button class="primary">${t("search")}</button>
        <${Button} class="quiet" onClick=${() => show({})}>${t("filter.clear")}<//>
      </div>
    <//>`;
}
