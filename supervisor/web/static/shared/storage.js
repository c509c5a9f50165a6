// A browser may refuse storage to a frame from another site. The page then works, and forgets on reload.
/** @param {"sessionStorage" | "localStorage"} area */
const on = (area) => ({
  get(key) {
    try {
      return JSON.parse(window[area].getItem(`supervisor:${key}`));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      window[area].setItem(`supervisor:${key}`, JSON.stringify(value));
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
