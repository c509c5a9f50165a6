// Where the token comes from: a sign-in link, the site that embeds the page, or a guest's own.
import { get, post, session } from "../shared/api.js";
import { takeLinkToken, thisTab } from "../shared/storage.js";

export const embedded = window.parent !== window && new URLSearchParams(location.search).has("embedded");

/** These words are all that is ever sent, so any site may hear them. */
export const tellSite = (word) => embedded && parent.postMessage(word, "*");

/** Calls `use` with the token, or null for a guest, at the start and whenever it changes. */
export function onToken(use) {
  if (embedded) {
    // frame-ancestors has already decided who the parent can be.
    addEventListener("message", ({ source, data }) => source === parent && data?.token !== undefined && use(data.token));
    tellSite("ready");
    return;
  }
  addEventListener("hashchange", () => use(takeLinkToken("chat-token") ?? thisTab.get("chat-token")));
  use(takeLinkToken("chat-token") ?? thisTab.get("chat-token"));
}

export function forgetTokens() {
  session.token = null;
  thisTab.set("chat-token", null);
  thisTab.set("guest-token", null);
}

export async function signIn(token) {
  session.token = token ?? thisTab.get("guest-token");
  if (!session.token) thisTab.set("guest-token", (session.token = (await post("guests")).token));
  return get("me");
}
