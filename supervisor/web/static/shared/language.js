import { thisBrowser } from "./storage.js";

const wanted =
  new URLSearchParams(location.search).get("language") ?? thisBrowser.get("language") ?? navigator.language;
const served = await (
  await fetch(new URL(`../../words.json?${new URLSearchParams({ language: wanted })}`, import.meta.url))
).json();
/** `languages` is the name of each that can be switched to, by its code. */
export const { language, languages } = served;
document.documentElement.lang = language;

const words = new Map(Object.entries(served.words));

export const knows = (key) => words.has(key);

/** A value that this release has no words for, such as a new status, is shown as it is. */
export const t = (key, values = {}) =>
  words.get(key)?.replace(/\{(\w+)\}/g, (_, name) => values[name]) ?? key.split(".").pop();

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const number = (value, options) => new Intl.NumberFormat(language, options).format(value);
export const percent = (share) => number(share, { style: "percent" });
export const money = (amount, currency) =>
  number(amount, { style: "currency", currency, currencyDisplay: "narrowSymbol" });
export const cost = (usd) =>
  `$${number(usd, usd && usd < 0.1 ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 })}`;
export const duration = (seconds) =>
  seconds < 1 ? `${Math.max(1, Math.round(seconds * 1000))} ms` : `${number(seconds, { maximumFractionDigits: 1 })} s`;
/** @param {string | number | Date} time @param {Intl.DateTimeFormatOptions} options */
export const moment = (time, options = { dateStyle: "medium", timeStyle: "short" }) =>
  new Date(time).toLocaleString(language, options);

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 1440],
  ["hour", 60],
  ["minute", 1],
];

export function relative(time) {
  const minutes = (new Date(time).getTime() - Date.now()) / 60_000;
  if (Math.abs(minutes) < 1) return t("justNow");
  const [unit, size] = UNITS.find(([, size]) => Math.abs(minutes) >= size);
  return new Intl.RelativeTimeFormat(language).format(Math.round(minutes / size), unit);
}
