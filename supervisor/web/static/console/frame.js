// The menu and the notices around the view that the address names.
import { get } from "../shared/api.js";
import { LanguageButton, ThemeButton } from "../shared/appearance.js";
import { Confirm, IconButton } from "../shared/controls.js";
import { Count, Empty } from "../shared/display.js";
import { hasDrafts } from "../shared/drafts.js";
import { Icon, Logo } from "../shared/icons.js";
import { t } from "../shared/language.js";
import { useLoad } from "../shared/loading.js";
import { html, useEffect, useState } from "../shared/ui.js";
import { KeyboardGuard } from "./keyboard.js";
import { View } from "./layout.js";
import { Notices } from "./notices.js";
import { StaffContext, useStaff } from "./staff.js";
import { VIEWS } from "./views.js";

// When the connection is lost, reading the counts is what shows whether the server is there.
const COUNTED = ["action", "ticket", "conversation", "controls", "undelivered", "connection"];

const mayOpen = (staff, name) => !VIEWS[name].role || staff.may(VIEWS[name].role);
const viewsOf = (staff) => Object.keys(VIEWS).filter((name) => mayOpen(staff, name) && !VIEWS[name].unlisted);
const countOf = (name, counts) => (VIEWS[name].count?.(counts) ?? counts[name]) || 0;

function placeOf(hash, staff) {
  const [asked, ...rest] = hash
    .slice(1)
    .split("/")
    .map((part) => part.replace(/[^\w-]/g, ""));
  const name = Object.hasOwn(VIEWS, asked) ? asked : viewsOf(staff)[0];
  const { tabs } = VIEWS[name];
  const tab = tabs && (tabs.includes(rest[0]) ? rest[0] : tabs[0]);
  return { name, tab, id: rest[tabs ? 1 : 0] || undefined };
}

function SignOut({ onSignOut }) {
  const [asking, setAsking] = useState(false);
  return html`
    <${IconButton} icon="leave" label=${t("signOut")} onClick=${() => (hasDrafts() ? setAsking(true) : onSignOut())} />
    ${
      asking &&
      html`
      <${Confirm} title=${t("signOutTitle")} verb=${t("signOut")} danger onConfirm=${onSignOut} onCancel=${() => setAsking(false)}>
        <p>${t("signOutDrops")}</p>
      <//>`
    }`;
}

function Sidebar({ current, onSignOut }) {
  const staff = useStaff();
  const link = (name) => html`
    <a href="#${name}" aria-current=${name === current ? "page" : null}>
      <${Icon} name=${name} /><span class="label">${t(name)}</span><${Count} value=${countOf(name, staff.counts)} />
    </a>`;
  return html`
    <header class="sidebar">
      <div class="brand"><${Logo} /><div><strong>${staff.workspace}</strong><p class="muted">${t("console")}</p></div></div>
      <nav class="sections" aria-label=${t("sections")}>${viewsOf(staff).map(link)}</nav>
      <div class="account">
        <span class="muted grow" title=${staff.roles.join(", ")}>${staff.user}</span>
        <${LanguageButton} />
        <${ThemeButton} />
        <${SignOut} onSignOut=${onSignOut} />
      </div>
    </header>`;
}

function Stage({ name, tab, id }) {
  const staff = useStaff();
  const { Page, role } = VIEWS[name];
  if (mayOpen(staff, name)) return html`<${Page} tab=${tab} id=${id} />`;
  const why = t("missingRole", { role, user: staff.user, roles: staff.roles.join(", ") });
  return html`<${View} name=${name}><${Empty} icon="lock">${why}<//><//>`;
}

export function Frame({ profile, hash, onSignOut }) {
  const queues = useLoad(() => get("admin/queues"), [], COUNTED);
  const staff = { ...profile, counts: queues.data ?? {}, recount: queues.reload };
  const place = placeOf(hash, staff);
  const urgent = viewsOf(staff).reduce((sum, name) => sum + (VIEWS[name].urgent ? countOf(name, staff.counts) : 0), 0);
  useEffect(() => {
    document.title = `${urgent ? `(${urgent}) ` : ""}${t(place.name)} · ${staff.workspace}`;
  }, [urgent, place.name]);
  return html`
    <${StaffContext.Provider} value=${staff}>
      <div class="console">
        <${Sidebar} current=${place.name} onSignOut=${onSignOut} />
        <div class="stage">
          <${Notices} problem=${queues.problem} />
          <main key=${place.name}><${Stage} ...${place} /></main>
        </div>
        <${KeyboardGuard} />
      </div>
    <//>`;
}
