// The console: the sign-in page until a token of staff is known, and then the frame.
import { get, session } from "../shared/api.js";
import { announce } from "../shared/changes.js";
import { dropDrafts, showDraftsOf } from "../shared/drafts.js";
import { t } from "../shared/language.js";
import { live } from "../shared/live.js";
import { Progress, useLoad } from "../shared/loading.js";
import { takeLinkToken, thisTab } from "../shared/storage.js";
import { html, render, useEffect } from "../shared/ui.js";
import { Frame } from "./frame.js";
import { finishLogin, forgetLogin } from "./provider.js";
import { SignIn } from "./sign-in.js";

const TOKEN = "console-token";

/** A server that does not answer is waited for. Only its refusal ends a sign-in. */
function SignedIn({ hash }) {
  const me = useLoad(readProfile);
  useEffect(() => me.data && live("admin/events", announce, () => announce({ kind: "connection" })), [me.data?.user]);
  if (!me.data) return html`<main class="sign-in"><${Progress} of=${me} /></main>`;
  return html`<${Frame} profile=${me.data} hash=${hash} onSignOut=${signOut} />`;
}

async function readProfile(known) {
  if (known) return known;
  const { token } = session;
  const me = await get("me");
  if (token !== session.token) return null;
  const may = (role) => me.roles.includes(role) || me.roles.includes("admin");
  if (!may("approver") && !may("support")) return showSignIn(t("notStaff"));
  showDraftsOf(me.user);
  return { ...me, may };
}

function signIn(token) {
  session.token = token;
  thisTab.set(TOKEN, token);
  render(html`<${SignedIn} key=${token} hash=${location.hash} />`, document.body);
}

function showSignIn(problem) {
  session.token = null;
  thisTab.set(TOKEN, null);
  document.title = t("console");
  render(html`<${SignIn} problem=${problem} onToken=${signIn} onProblem=${showSignIn} />`, document.body);
}

function signOut() {
  dropDrafts();
  forgetLogin();
  showSignIn();
}

function follow(token) {
  if (token) signIn(token);
  else showSignIn();
}

document.body.replaceChildren();
addEventListener("hashchange", () => follow(takeLinkToken(TOKEN) ?? session.token));
session.onRefused = showSignIn;
finishLogin().then((token) => follow(token ?? takeLinkToken(TOKEN) ?? thisTab.get(TOKEN)), showSignIn);
