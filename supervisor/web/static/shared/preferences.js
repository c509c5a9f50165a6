import { h, iconButton } from "./dom.js";
import { language, languages, t } from "./language.js";
import { thisBrowser } from "./storage.js";

const root = document.documentElement;
root.style.colorScheme = thisBrowser.get("theme") ?? "";

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
  root.style.colorScheme = next === system ? "" : next;
  thisBrowser.set("theme", root.style.colorScheme);
}

function switchLanguage(next) {
  const address = new URL(location);
  thisBrowser.set("language", next);
  if (address.searchParams.has("language")) address.searchParams.set("language", next);
  history.replaceState(null, "", address);
  location.reload();
}

export const themeButton = () => iconButton("theme", t("switchTheme"), switchTheme);

/** Nothing where there is no other language, a button for one, and a list for more. */
export function languageButton() {
  const others = Object.keys(languages).filter((code) => code !== language);
  if (others.length < 2) return others.map((lang) => h("button.quiet", { type: "button", lang, onclick: () => switchLanguage(lang) }, languages[lang]));
  return h("select.quiet", { "aria-label": t("language"), onchange: ({ target }) => switchLanguage(target.value) },
    Object.entries(languages).map(([lang, name]) => h("option", { value: lang, lang, selected: lang === language }, name)));
}
