import { poll, session } from "../shared/api.js";
import { button, fill, form, h, icon, iconButton, logo, messageBox } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { languageButton, themeButton } from "../shared/preferences.js";
import { embedded, forgetTokens, onToken, signIn, tellSite } from "./identity.js";
import { Thread } from "./thread.js";

const MAX_CHARACTERS = 8000;
const heading = h("h1", t("support"));
const who = h("p.muted");
const scroller = h("main");
const problemLine = h(".problem.spread", { role: "alert" });
const box = messageBox(t("write"));
const sendButton = h("button.primary.send", { "aria-label": t("send"), disabled: true }, icon("send"));
let thread, profile;

const page = {
  say,
  report: (problem) => problem.status !== 401 && fill(problemLine, problem.message),
  follow(change) {
    const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 160;
    change();
    if (atEnd) scroller.scrollTop = scroller.scrollHeight;
  },
};

async function say(text) {
  if (!text.trim() || !session.token || !thread || thread.sending) return;
  if ([...text].length > MAX_CHARACTERS) return fill(problemLine, t("tooLong"));
  if (box.value === text) box.value = "";
  fill(problemLine);
  if (matchMedia("(pointer: fine)").matches) box.focus();
  sendButton.disabled = true;
  scroller.scrollTop = scroller.scrollHeight;
  try {
    await thread.send(text);
  } catch (problem) {
    box.value = [text, box.value].filter(Boolean).join("\n");
    page.report(problem);
  }
  sendButton.disabled = !session.token;
}

async function open(options) {
  thread = new Thread(profile.user, page, options);
  const suggestions = profile.suggestions.map((text) => button(".choice", () => say(text), text));
  fill(scroller, thread.element, h(".welcome", logo(), h("h2", t("greeting")), h("p.muted", t("promise")), h(".choices", suggestions)));
  await thread.catchUp().catch((problem) => (problem.status === 404 ? open({ fresh: true }) : page.report(problem)));
}

async function start(token) {
  fill(problemLine);
  try {
    profile = await signIn(token);
  } catch (problem) {
    if (problem.status === 401) return;
    [thread, session.token, sendButton.disabled] = [null, null, true];
    fill(scroller);
    fill(who);
    return fill(problemLine, problem.message, problem.status !== 403 && button("", () => start(token), t("tryAgain")));
  }
  document.title = heading.textContent = profile.workspace;
  who.textContent = profile.guest ? t("guest") : t("signedInAs", { user: profile.user });
  sendButton.disabled = false;
  if (thread?.user !== profile.user) await open();
}

session.onRefused = (problem) => {
  forgetTokens();
  sendButton.disabled = true;
  fill(problemLine, problem.message, button("", () => start(null), t("asGuest")));
  tellSite("expired");
};

document.body.append(
  h(".chat",
    h("header",
      logo(),
      h(".title", heading, who),
      !embedded && [languageButton(), themeButton()],
      iconButton("plus", t("newConversation"), () => thread && !thread.sending && open({ fresh: true })),
    ),
    scroller,
    h("footer.stack", problemLine, form(".composer", () => say(box.value), box, sendButton)),
  ),
);
addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && tellSite("close"));
scroller.addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }), true);
onToken(start);
// The next poll makes up for a failed one. Guests at one address share a rate limit, so they ask half as often.
poll(() => thread?.catchUp().catch(() => {}), () => (thread ? thread.pollSeconds * (profile.guest ? 2 : 1) : Infinity));
