// The console: the sign-in page until a token of staff is known, and then the frame.
import { get, session } from "../shared/api.js";
import { dropDrafts, showDraftsOf } from "../shared/drafts.js";
import { t } from "../shared/language.js";
import { takeLinkToken, thisTab } from "../shared/storage.js";
import { html, render } from "../shared/ui.js";
import { Frame } from "./frame.js";
import { SignIn } from "./sign-in.js";

const TOKEN = "console-token";
let profile = null;

function showFrame() {
  render(
    html`<${Frame} key=${session.token} profile=${profile} hash=${location.hash} onSignOut=${signOut} />`,
    document.body,
  );
}

function showSignIn(problem) {
  session.token = profile = null;
  thisTab.set(TOKEN, null);
  document.title = t("console");
  render(html`<${SignIn} problem=${problem} onToken=${signIn} onProblem=${showSignIn} />`, document.body);
}

async function signIn(token) {
  session.token = token;
  try {
    const me = await get("me");
    profile = { ...me, may: (role) => me.roles.includes(role) || me.roles.includes("admin") };
  } catch (problem) {
    return showSignIn(problem.message);
  }
  if (!profile.may("approver") && !profile.may("support")) return showSignIn(t("notStaff"));
  thisTab.set(TOKEN, token);
  showDraftsOf(profile.user);
  showFrame();
}

function signOut() {
  dropDrafts();
  showSignIn();
}

addEventListener("hashchange", () => {
  const token = takeLinkToken(TOKEN);
  if (token) signIn(token);
  else if (profile) showFrame();
});
session.onRefused = (problem) => showSignIn(problem.message);

document.body.replaceChildren();
const token = takeLinkToken(TOKEN) ?? thisTab.get(TOKEN);
if (token) signIn(token);
else showSignIn();
