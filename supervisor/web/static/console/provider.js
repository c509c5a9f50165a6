// Signing in at the staff's identity provider. The attempt stays in this tab, so no other can be finished here.
import { Problem, post } from "../shared/api.js";
import { t } from "../shared/language.js";
import { thisBrowser, thisTab } from "../shared/storage.js";

const ATTEMPT = "login-attempt";
const ASK_AGAIN = "login-ask-again";

/** The provider may still remember the last person. Its next login must ask who is there. */
export const forgetLogin = () => thisBrowser.set(ASK_AGAIN, true);

export async function goToProvider() {
  const { url, attempt } = await post("../console/login", { ask_again: Boolean(thisBrowser.get(ASK_AGAIN)) });
  thisTab.set(ATTEMPT, { attempt, place: location.search + location.hash });
  location.assign(url);
}

/** The token, where this page is the provider's answer. The address becomes the one that the login started at. */
export async function finishLogin() {
  const { state, code, iss, error } = Object.fromEntries(new URLSearchParams(location.search));
  if (!state || !(code || error)) return null;
  const { attempt, place = "" } = thisTab.get(ATTEMPT) ?? {};
  thisTab.set(ATTEMPT, null);
  history.replaceState(null, "", location.pathname + place);
  if (!attempt) throw new Problem({ code: "login_lapsed" });
  if (error) throw new Error(t("providerSaid", { code: error.replace(/\W/g, "").slice(0, 40) }));
  try {
    const { token } = await post("../console/token", { attempt, state, code, iss });
    thisBrowser.set(ASK_AGAIN, false);
    return token;
  } catch (problem) {
    if (problem.status === 403) forgetLogin();
    throw problem;
  }
}
