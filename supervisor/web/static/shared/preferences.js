import { h, iconButton } from "./dom.js";
import { language, t } from "./language.js";
import { thisBrowser } from "./storage.js";

const root = document.documentElement;
root.style.colorScheme = thisBrowser.get("theme") ?? "";

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
  root.style.colorScheme = next === system ? "" : next;
  thisBrowser.set("theme", root.style.colorScheme);
}

function switchLanguage() {
  const next = language === "ko" ? "en" : "ko";
  const address = new URL(location);
  thisBrowser.set("language", next);
  if (address.searchParams.has("language")) address.searchParams.set("language", next);
  history.replaceState(null, "", address);
  location.reload();
}

export const themeButton = () => iconButton("theme", t("switchTheme"), switchTheme);

export function languageButton() {
  const [lang, name] = language === "ko" ? ["en", "English"] : ["ko", "한국어"];
  return h("button.quiet", { type: "button", lang, onclick: switchLanguage }, name);
}
