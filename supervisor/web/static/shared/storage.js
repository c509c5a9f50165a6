/** What stands in for the browser's own storage, by area. The embedded chat uses that of its site. */
export const standIns = {};

// Where a browser refuses storage, the page works, and forgets on reload.
/** @param {"sessionStorage" | "localStorage"} area */
const on = (area) => ({
  get(key) {
    try {
      return JSON.parse((standIns[area] ?? window[area]).getItem(`supervisor:${key}`));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      (standIns[area] ?? window[area]).setItem(`supervisor:${key}`, JSON.stringify(value));
    } catch {}
  },
});

export const thisTab = on("sessionStorage");
export const thisBrowser = on("localStorage");

/** Moves a sign-in link's token out of the address bar and the history. */
export function takeLinkToken(key) {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return null;
  history.replaceState(null, "", location.pathname + location.search);
  thisTab.set(key, token);
  return token;
}
