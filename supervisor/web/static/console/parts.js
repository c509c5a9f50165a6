// What the console's views share.
import { button, fill, h, icon } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { bubble, when } from "../shared/parts.js";

export const banner = h("p.problem.banner", { role: "alert" });

/** An event handler that shows its failure. */
export const reporting = (work) => async (...given) => {
  try {
    fill(banner);
    await work(...given);
  } catch (problem) {
    banner.dataset.from = "user";
    fill(banner, problem.message);
  }
};

export const nameOf = (user) => (user.startsWith("guest:") ? t("guestWithId", { id: user.slice(6, 12) }) : user);

export const empty = (text, picture = "check") => h(".empty", icon(picture), h("p", text));

export function header(view, tabs = [], current) {
  const tab = (name) => h("a", { href: `#${view}/${name}`, "aria-current": name === current ? "page" : null }, t(`${view}.${name}`), h("span.count", { "data-count": `${view}.${name}` }));
  return h("header.spread", h("h1", t(view)), tabs.length > 0 && h("nav.tabs", { "aria-label": t(view) }, tabs.map(tab)));
}

export const conversationLink = (profile, id) =>
  id && profile.may("support") && h("a", { href: `#conversations/${id}` }, t("openConversation"));

export const backLink = (href) => h("a.back", { href, "aria-label": t("back") }, icon("back"));

export function message({ role, text, at }, ...more) {
  return bubble(role, t(role), text, h("span.muted", when(at)), more);
}

export function table(headings, body) {
  return h("table", h("thead", h("tr", headings.map((heading) => h("th", { scope: "col" }, t(heading))))), body);
}

/** Fills `list` a page at a time, and gives the element that offers the next page or says that there is nothing. */
export async function paged(list, fetchPage, row, nothing) {
  const foot = h(".foot");
  async function load(cursor) {
    const page = await fetchPage(cursor);
    list.append(...page.items.map(row).filter(Boolean));
    const more = button("", reporting(async () => {
      more.disabled = true;
      await load(page.next).finally(() => (more.disabled = false));
    }), t("more"));
    fill(foot, !list.children.length && nothing(page), page.next && more);
  }
  await load(null);
  return foot;
}

export function markCurrent(list, href) {
  list.querySelectorAll("a").forEach((row) => (row.ariaCurrent = row.hash === href ? "true" : null));
}
