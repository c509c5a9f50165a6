// Who is chatting. One person's chat is taken off the page before another's token is used.
import { get, post, session } from "../shared/api.js";
import { announce } from "../shared/changes.js";
import { dropDrafts, inheritDrafts, showDraftsOf } from "../shared/drafts.js";
import { thisBrowser, thisTab } from "../shared/storage.js";
import { site, tellSite } from "./site.js";
import { currentToken, keepToken, subjectOf, tokenFrom } from "./tokens.js";

const RENEW_AFTER_MS = 24 * 3600_000;
const RETRY_MS = 5000;

/** `profile` stays while a token is refused, so that its owner can still read. `token` is the one that works. */
export const identity = { profile: null, source: null, token: null, problem: null, onChange() {} };

let tried; // what was offered when `identity` was last set
let attempts = 0;

function update(changes) {
  Object.assign(identity, changes).onChange();
}

const offered = () => JSON.stringify([site.token, currentToken().token]);

/** Follows the tokens. It does nothing while they are as they were. */
export function identify() {
  if (offered() !== tried) begin();
}

/** Goes on with the best token that there is, or as a new guest. */
export async function begin() {
  const attempt = ++attempts;
  let { source, token } = currentToken();
  const isRenewal = token && identity.profile?.subject === subjectOf(token);
  session.token = token;
  tried = token || site.open ? offered() : null; // no one becomes a guest before opening the chat
  update({ profile: isRenewal ? identity.profile : null, source, token: null, problem: null });
  if (!tried) return;
  try {
    if (source === "guest") token = await guestToken(token);
    if (attempt !== attempts) return;
    if (source === "guest") keepToken("guest", token);
    [session.token, tried] = [token, offered()];
    const profile = { ...(await get("me")), subject: subjectOf(token) };
    if (attempt !== attempts) return;
    takeOver(profile, source);
    update({ profile, token });
  } catch (problem) {
    if (attempt !== attempts) return;
    update({ problem });
    if (!problem.status || problem.status >= 500) setTimeout(() => attempt === attempts && begin(), RETRY_MS);
  }
}

/** A guest who keeps coming back stays the same guest. */
async function guestToken(held) {
  if (held && Date.now() - thisBrowser.get("guest-since") < RENEW_AFTER_MS) return held;
  try {
    const { token } = await post("guests");
    thisBrowser.set("guest-since", Date.now());
    return token;
  } catch (problem) {
    if (!held) throw problem;
    return held;
  }
}

/** A guest who signs in keeps what they typed, and leaves nothing in this browser for the next person. */
function takeOver(profile, source) {
  showDraftsOf(profile.user);
  const lastGuest = thisTab.get("last-guest"); // a site's login loads another page
  if (lastGuest && lastGuest !== profile.user) inheritDrafts(lastGuest, source === "code" ? wholeChat : typedText);
  thisTab.set("last-guest", profile.guest ? profile.user : null);
  if (source !== "given") return;
  const guest = tokenFrom("guest");
  keepToken("code", null);
  keepToken("guest", null);
  if (guest) thisBrowser.set("guest-to-move", { token: guest, user: profile.user });
  moveGuestTo(profile.user);
}

const joined = (...texts) => texts.filter(Boolean).join("\n") || undefined;

const wholeChat = (guests, own) => ({ ...guests, message: joined(own.message, guests.message) });

/** The guest's conversation is left, so a message that was on its way to it goes back into the box. */
function typedText(guests, own) {
  const unsent = Object.values(guests).filter((draft) => draft?.body && !draft.hasFailed);
  return { message: joined(own.message, ...unsent.map(({ body }) => body.message), guests.message) };
}

/** Until the server has answered, it is tried again whenever that user comes. */
async function moveGuestTo(user) {
  const guest = thisBrowser.get("guest-to-move");
  if (guest?.user !== user) return;
  try {
    await post("guests/move", { token: guest.token });
    announce();
  } catch (problem) {
    if (problem.status !== 403) return;
  }
  thisBrowser.set("guest-to-move", null);
}

export function signInWith(token) {
  keepToken("code", token);
  keepToken("guest", null);
  begin();
}

export function signOut() {
  dropDrafts();
  keepToken(identity.source, null);
  begin();
}

session.onRefused = (problem) => {
  const { source } = identity;
  const wasNewGuest = source === "guest" && !identity.profile && Date.now() - thisBrowser.get("guest-since") < RETRY_MS;
  if (tokenFrom(source) === session.token) keepToken(source, null);
  if ((source === "guest" && !wasNewGuest) || (source !== "guest" && tokenFrom(source))) return begin();
  attempts++;
  [session.token, tried] = [null, offered()];
  update({ token: null, problem });
  if (source === "given") tellSite("expired");
};
