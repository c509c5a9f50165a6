// The frame around the views. An address is #view, then its tab if it has tabs, then the chosen item.
import { get, poll, session } from "../shared/api.js";
import { button, fill, h, icon, iconButton, logo } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { languageButton, themeButton } from "../shared/preferences.js";
import { takeLinkToken, thisTab } from "../shared/storage.js";
import { approvals } from "./approvals.js";
import { conversations } from "./conversations.js";
import { dropDrafts } from "./drafts.js";
import { jobs } from "./jobs.js";
import { guardKeyboard } from "./keyboard.js";
import { notices, showNotices } from "./notices.js";
import { overview } from "./overview.js";
import { banner, reporting } from "./parts.js";
import { review } from "./review.js";
import { signInPage } from "./sign-in.js";
import { tickets } from "./tickets.js";
import { workspace } from "./workspace.js";

// Each has open(tab, app), which gives { element } and may give refresh(countsChanged), select(id) and onKey(code).
const VIEWS = { approvals, tickets, conversations, review, jobs, overview, workspace };
const POLL_SECONDS = 5;
const TOKEN = "console-token";
const stage = h("main");
let profile, shown, counts;
let navigations = 0;

const allowed = () => Object.keys(VIEWS).filter((name) => !VIEWS[name].role || profile.may(VIEWS[name].role));

async function signIn(token) {
  session.token = token;
  try {
    const me = await get("me");
    profile = { ...me, may: (role) => me.roles.includes(role) || me.roles.includes("admin") };
  } catch (problem) {
    return fill(document.body, signInPage(signIn, problem.message));
  }
  if (!profile.may("approver") && !profile.may("support")) return signOut(t("notStaff"));
  thisTab.set(TOKEN, token);
  shown = null;
  fill(document.body, h(".console", sidebar(), banner, h(".stage", notices, fill(stage))));
  await navigate();
  await reporting(recount)();
}

function signOut(problem) {
  session.token = profile = shown = null;
  thisTab.set(TOKEN, null);
  document.title = t("console");
  fill(document.body, signInPage(signIn, problem));
}

function sidebar() {
  const leave = () => {
    dropDrafts();
    signOut();
  };
  const link = (name) => h("a", { href: `#${name}` }, icon(name), h("span.label", t(name)), h("span.count", { "data-count": name }));
  return h("aside",
    h(".brand", logo(), h("", h("strong", profile.workspace), h("p.muted", t("console")))),
    h("nav.sections", { "aria-label": t("sections") }, allowed().map(link)),
    h(".account", h("span.muted.grow", profile.user), languageButton(), themeButton(), iconButton("leave", t("signOut"), leave)),
  );
}

const navigate = reporting(async () => {
  const [asked, ...rest] = location.hash.slice(1).split("/").map((part) => part.replace(/\W/g, ""));
  const name = allowed().includes(asked) ? asked : allowed()[0];
  const { tabs, open } = VIEWS[name];
  const tab = tabs && (tabs.find((known) => known === rest[0]) ?? tabs[0]);
  const mine = ++navigations;
  document.querySelectorAll(".sections a").forEach((link) => (link.ariaCurrent = link.hash === `#${name}` ? "page" : null));
  if (shown?.name !== name || shown.tab !== tab) {
    const view = await open(tab, { profile, recount }).catch((problem) => {
      shown = null;
      fill(stage, h(".empty", button("", navigate, t("tryAgain"))));
      throw problem;
    });
    if (mine !== navigations || !profile) return;
    const onATab = stage.contains(document.activeElement);
    shown = { ...view, name, tab };
    fill(stage, view.element).scrollTop = 0;
    if (onATab) stage.querySelector(".tabs [aria-current]")?.focus();
    showCounts();
  }
  await shown.select?.(rest[tabs ? 1 : 0]);
});

/** Whether any count has changed. */
async function recount() {
  const before = JSON.stringify(counts);
  counts = await get("admin/queues");
  showCounts();
  return before !== JSON.stringify(counts);
}

function showCounts() {
  if (!counts || !profile) return;
  showNotices(counts);
  const all = { ...counts, approvals: counts.approvals + counts.unknown, "approvals.waiting": counts.approvals, "approvals.unknown": counts.unknown };
  for (const label of document.querySelectorAll("[data-count]")) {
    const count = all[label.dataset.count];
    label.textContent = count > 999 ? "999+" : count || "";
  }
  const urgent = (profile.may("approver") ? all.approvals : 0) + (profile.may("support") ? all.tickets : 0);
  document.title = `${urgent ? `(${urgent}) ` : ""}${t("console")} · ${profile.workspace}`;
}

async function refresh() {
  try {
    const changed = await recount();
    await shown?.refresh?.(changed);
    if (banner.dataset.from === "poll") fill(banner);
  } catch (problem) {
    banner.dataset.from = "poll";
    fill(banner, problem.message);
  }
}

addEventListener("hashchange", () => {
  const token = takeLinkToken(TOKEN);
  if (token) signIn(token);
  else if (profile) navigate();
});
guardKeyboard(() => profile, (code) => shown?.onKey?.(code));
session.onRefused = (problem) => signOut(problem.message);
poll(() => profile && refresh(), () => POLL_SECONDS);

const token = takeLinkToken(TOKEN) ?? thisTab.get(TOKEN);
if (token) signIn(token);
else signOut();
