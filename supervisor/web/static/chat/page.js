// The chat page: its header, and below it the list of conversations or one of them.
import { announce } from "../shared/changes.js";
import { composing, IconButton } from "../shared/controls.js";
import { Count } from "../shared/display.js";
import { useDraft } from "../shared/drafts.js";
import { t } from "../shared/language.js";
import { live } from "../shared/live.js";
import { html, render, useLayoutEffect, useState } from "../shared/ui.js";
import { ConversationList, useConversations } from "./conversations.js";
import { Header, IdentityProblem } from "./header.js";
import { identify, identity } from "./identity.js";
import { site, tellSite } from "./site.js";
import { Thread } from "./thread.js";

let linkedConversation = null;

function Chat({ profile, isWatched }) {
  const [id, setId] = useDraft("conversation", null);
  const [isListing, setListing] = useState(false);
  const [visit, setVisit] = useState(0); // the thread's key: a new conversation must not be redrawn when it gets its id
  const [isSigningIn, setSigningIn] = useState(false);
  const { listing, unread } = useConversations(isWatched && !isListing ? id : null, isListing);

  function open(next) {
    setListing(false);
    if (next === id) return;
    setId(next);
    setVisit((count) => count + 1);
  }
  function askToSignIn() {
    setListing(false);
    setSigningIn(true);
  }
  useLayoutEffect(() => {
    if (linkedConversation) open(linkedConversation);
    linkedConversation = null;
  });
  useLayoutEffect(() => {
    document.title = unread ? `(${unread}) ${profile.workspace}` : profile.workspace;
    tellSite("unread", { count: unread, words: t("unreadCount", { count: unread }) });
    return () => tellSite("unread", { count: 0 });
  }, [unread]);

  const listLabel = unread
    ? `${t("yourConversations")}, ${t("unreadCount", { count: unread })}`
    : t("yourConversations");
  return html`
    <${Header} onSignIn=${askToSignIn}>
      <span class="marked">
        <${IconButton} icon="list" label=${listLabel} aria-pressed=${isListing} onClick=${() => setListing(!isListing)} />
        <span aria-hidden="true"><${Count} value=${unread} /></span>
      </span>
      <${IconButton} icon="plus" label=${t("newConversation")} onClick=${() => open(null)} />
    <//>
    ${isListing && html`<${ConversationList} listing=${listing} current=${id} onOpen=${open} />`}
    <${Thread} key=${visit} id=${id} onId=${setId} onOpen=${open} recent=${listing.items} hidden=${isListing}
      isWatched=${isWatched && !isListing} isSigningIn=${isSigningIn} onSigningIn=${setSigningIn} />`;
}

const Nobody = () => html`
  <${Header} />
  <main>${!identity.problem && html`<p class="loading muted">${t("loading")}</p>`}</main>
  <footer><${IdentityProblem} /></footer>`;

function draw() {
  const { profile } = identity;
  const isWatched = site.open && !document.hidden;
  if (!profile) document.title = t("support");
  const content = profile
    ? html`<${Chat} key=${profile.user} profile=${profile} isWatched=${isWatched} />`
    : html`<${Nobody} />`;
  render(html`<div class="chat">${content}</div>`, document.body);
}

function follow() {
  const linked = new URLSearchParams(location.hash.slice(1)).get("conversation");
  identify();
  if (linked && /^\w+$/.test(linked)) {
    linkedConversation = linked;
    history.replaceState(null, "", location.pathname + location.search);
  }
  draw();
}

document.body.replaceChildren();
identity.onChange = draw;
site.addEventListener("change", follow);
addEventListener("hashchange", follow);
addEventListener("storage", follow);
document.addEventListener("visibilitychange", follow);
addEventListener("keydown", (event) => event.key === "Escape" && !composing(event) && tellSite("close"));
follow();
live("events", announce);
