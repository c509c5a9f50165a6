import { Button, IconButton } from "./controls.js";
import { language, languages, t } from "./language.js";
import { thisBrowser } from "./storage.js";
import { html } from "./ui.js";

const root = document.documentElement;
root.style.colorScheme = thisBrowser.get("theme") ?? "";

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
  root.style.colorScheme = next === system ? "" : next;
  thisBrowser.set("theme", root.style.colorScheme);
}

function switchLanguage(next) {
  const address = new URL(location.href);
  thisBrowser.set("language", next);
  if (address.searchParams.has("language")) address.searchParams.set("language", next);
  history.replaceState(null, "", address);
  location.reload();
}

export const ThemeButton = () => html`<${IconButton} icon="theme" label=${t("switchTheme")} onClick=${switchTheme} />`;

/** Nothing where there is no other language, a button for one, and a list for more. */
export function LanguageButton() {
  const others = Object.keys(languages).filter((code) => code !== language);
  if (others.length < 2) {
    return others.map(
      (code) =>
        html`<${Button} class="quiet" lang=${code} onClick=${() => switchLanguage(code)}>${languages[code]}<//>`,
    );
  }
  return html`
    <select class="quiet" aria-label=${t("language")} value=${language} onChange=${({ target }) => switchLanguage(target.value)}>
      ${Object.entries(languages).map(([code, name]) => html`<option value=${code} lang=${code}>${name}</option>`)}
    </select>`;
}
