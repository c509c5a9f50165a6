// The site that embeds the chat. The other end is embed.js.
import { standIns } from "../shared/storage.js";

export const embedded = window.parent !== window && new URLSearchParams(location.search).has("embedded");

/** What the site last said. It raises `change`. */
export const site = Object.assign(new EventTarget(), { token: null, open: !embedded });

let origin = "*"; // only for "ready", which holds nothing
const kept = { sessionStorage: {}, localStorage: {} };

/** @param {"ready" | "keep" | "expired" | "close" | "unread"} say */
export function tellSite(say, more = {}) {
  if (embedded) parent.postMessage({ say, ...more }, origin);
}

function keptBySite(area) {
  return {
    getItem: (key) => kept[area][key] ?? null,
    setItem(key, text) {
      if (text === (kept[area][key] ?? "null")) return;
      kept[area][key] = text;
      tellSite("keep", { area, key, text });
    },
  };
}

export const siteIsReady = new Promise((resolve) => {
  if (!embedded) return resolve(null);
  for (const area in kept) standIns[area] = keptBySite(area);
  addEventListener("message", (message) => {
    // frame-ancestors has already decided who the parent can be.
    if (message.source !== parent || message.data?.token === undefined) return;
    const { token, open = true } = message.data;
    origin = message.origin;
    for (const area in kept) kept[area] = message.data[area] ?? kept[area];
    Object.assign(site, { token, open }).dispatchEvent(new Event("change"));
    resolve(null);
  });
  tellSite("ready");
});
