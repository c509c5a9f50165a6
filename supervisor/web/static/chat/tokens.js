// Where a token comes from: the site or a sign-in link, a mailed code, or a guest's own. The first that there is counts.
import { takeLinkToken, thisBrowser, thisTab } from "../shared/storage.js";
import { embedded, site } from "./site.js";

/** @typedef {"given" | "code" | "guest"} Source */

const LINK = "chat-token";
const KEYS = { code: "code-token", guest: "guest-token" };
const inMemory = {}; // for a browser that refuses storage
let refusedFromSite = null;

/** @param {Source} source @returns {string | null} */
export function tokenFrom(source) {
  if (source !== "given") return thisBrowser.get(KEYS[source]) ?? inMemory[source] ?? null;
  if (embedded) return site.token === refusedFromSite ? null : site.token;
  const linked = takeLinkToken(LINK);
  if (linked) keepToken("given", linked);
  return thisTab.get(LINK) ?? inMemory.given ?? null;
}

/** @param {Source} source @param {string | null} token Null forgets it. */
export function keepToken(source, token) {
  if (source === "given" && embedded) {
    refusedFromSite = site.token;
    return;
  }
  const [area, key] = source === "given" ? [thisTab, LINK] : [thisBrowser, KEYS[source]];
  area.set(key, token);
  inMemory[source] = area.get(key) ? null : token;
}

/** @returns {{ source: Source, token: string | null }} */
export function currentToken() {
  const source = /** @type {Source[]} */ (["given", "code"]).find(tokenFrom) ?? "guest";
  return { source, token: tokenFrom(source) };
}

/** Unverified, so only for telling a renewed token from another person's. */
export function subjectOf(token) {
  try {
    const { iss, sub } = JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/")));
    return sub ? JSON.stringify([iss, sub]) : token;
  } catch {
    return token;
  }
}
