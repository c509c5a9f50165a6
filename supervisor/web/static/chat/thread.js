// One conversation, and the box to write in.
import { announce } from "../shared/changes.js";
import { ErrorLine, Form, MessageBox } from "../shared/controls.js";
import { useDraft } from "../shared/drafts.js";
import { Icon, Logo } from "../shared/icons.js";
import { moment, t } from "../shared/language.js";
import { Progress, useLoad } from "../shared/loading.js";
import { Bubble } from "../shared/messages.js";
import { Fragment, html, useEffect, useLayoutEffect, useRef } from "../shared/ui.js";
import { Card } from "./card.js";
import { Conversations } from "./conversations.js";
import { Handoff, LeaveAddress, Receipt } from "./handoff.js";
import { IdentityProblem } from "./header.js";
import { identity, signInWith } from "./identity.js";
import { withLinks } from "./links.js";
import { Choices, Reply } from "./reply.js";
import { useEndInView } from "./scrolling.js";
import { useSending } from "./sending.js";
import { SignIn, useCodeSentTo, waitingRequest } from "./sign-in.js";
import { blank, entriesOf, readOn, withTurn } from "./transcript.js";

const RECENT = 3;
const KEPT_TURNS = 100;

function Welcome({ recent = [], onOpen, onChoose }) {
  const shown = recent.filter(({ unread }, place) => unread || place < RECENT);
  return html`
    <div class="welcome">
      <${Logo} />
      <h2>${t("greeting")}</h2>
      <p class="muted">${t("promise")}</p>
      ${shown.length > 0 && html`<${Conversations} items=${shown} onOpen=${onOpen} />`}
      <${Choices} choices=${identity.profile.suggestions} onChoose=${onChoose} />
    </div>`;
}

function Message({ message: { role, author, text, at } }) {
  const name = role === "staff" ? (author ?? t("staff")) : t(role === "user" ? "you" : role);
  const when = role === "staff" && html` <time class="muted" datetime=${at}>${moment(at)}</time>`;
  return html`<${Bubble} role=${role} speaker=${[name, when]} text=${withLinks(text)} />`;
}

/** Reading marks it as read, so it is read only while someone looks at it. */
function useConversation(id, isWatched) {
  const mayRead = isWatched && Boolean(identity.token);
  const read = async (before = blank(id)) => (before.id && mayRead ? readOn(before) : before);
  const load = useLoad(read, [], [`conversation:${id}`, "action", "ticket"]);
  const couldRead = useRef(mayRead);
  useEffect(() => {
    if (mayRead && !couldRead.current) load.reload();
    couldRead.current = mayRead;
  }, [mayRead]);
  return {
    ...load,
    conversation: load.data ?? blank(id),
    edit: (change) => load.set((now) => change(now ?? blank(id))),
  };
}

export function Thread({ id, onId, onOpen, recent, hidden, isWatched, isSigningIn, onSigningIn }) {
  const { profile, token } = identity;
  const { conversation, edit, reload, problem: readProblem } = useConversation(id, isWatched);
  // What only the reply itself had: its choices, and the unmasked request that waits for a sign-in.
  const [kept, setKept] = useDraft("turns", []);
  const keptOf = (turnId) => kept.find(({ turn_id }) => turn_id === turnId);
  const [codeSentTo] = useCodeSentTo();
  const last = entriesOf(conversation).findLast(({ turn }) => turn);
  const { text, setText, send, sending, problem, progress } = useSending(conversation, last?.turn.turn_id, answered);
  function answered(said, turn) {
    const { turn_id, choices, status, conversation_id, replaced } = turn;
    const request = status === "needs_sign_in" ? said : null;
    if (request || choices.length) setKept((all) => [...all, { turn_id, choices, request }].slice(-KEPT_TURNS));
    edit((now) => withTurn(now, said, turn));
    onId(conversation_id);
    if (replaced.length) reload();
    setTimeout(() => announce({ kind: "conversation", id: conversation_id })); // in case the stream is down
  }
  const isGone = [readProblem, problem].some((each) => each?.status === 404); // erased, too old, or not theirs
  useLayoutEffect(() => {
    if (isGone) onOpen(null);
  }, [isGone]);

  const footer = useRef(null);
  const maySend = Boolean(token) && conversation.isRead && !sending;
  function say(message) {
    if (!maySend) return;
    send(message);
    if (matchMedia("(pointer: fine)").matches) footer.current.querySelector("textarea").focus();
  }
  function decided(action) {
    edit((now) => ({ ...now, actions: { ...now.actions, [action.id]: action } }));
    reload();
  }

  const isAtLimit = problem?.code === "guest_limit";
  const isRefused = last?.turn.status === "needs_sign_in";
  const showsSignIn =
    profile.guest && profile.sign_in && !sending && (isSigningIn || isRefused || isAtLimit || codeSentTo);
  function signedIn(newToken) {
    const request = waitingRequest(entries);
    const refused = request && (keptOf(request.turn_id)?.request ?? request.text);
    send((isAtLimit ? text : refused) || "", { anew: true }); // it leaves once the new token is in use
    signInWith(newToken);
  }

  const { ticket, actions } = conversation;
  const asksForAddress = profile.guest && profile.mail && ticket && ticket.status !== "closed" && !showsSignIn;
  const entries = entriesOf(conversation, sending);
  const scroller = useEndInView(sending?.key ?? isSigningIn);
  const drawn = entries.map((entry) => {
    const { message, turn, cards } = entry;
    const choices = keptOf(message.turn_id)?.choices ?? [];
    const reply = turn?.reply
      ? html`
          <${Reply} turn=${turn} choices=${choices} isLast=${turn === last?.turn && !sending} onChoose=${say}>
            ${cards.map((each) => html`<${Card} key=${each} action=${actions[each]} onChange=${decided} />`)}
          <//>`
      : turn && entry === entries.at(-1) && !sending && html`<${Receipt} ticket=${ticket} />`;
    const key = (message.role === "user" && message.turn_id) || message.id;
    return html`<${Fragment} key=${key}><${Message} message=${message} />${reply}<//>`;
  });

  return html`
    <div class="conversation" hidden=${hidden}>
      <${Handoff} ticket=${ticket} />
      <main ref=${scroller}>
        <div class="thread" role="log" aria-label=${t("conversation")}>
          ${drawn}
          ${sending && html`<${Message} message=${{ role: "user", text: sending.body.message }} />`}
          ${sending && token && html`<div class="progress">${progress}</div>`}
        </div>
        ${!conversation.isRead && !readProblem && token && html`<${Progress} of=${{}} />`}
        ${!id && !sending && !showsSignIn && html`<${Welcome} recent=${recent} onOpen=${onOpen} onChoose=${say} />`}
        ${showsSignIn && html`<${SignIn} onToken=${signedIn} onCancel=${isSigningIn && (() => onSigningIn(false))} />`}
        ${asksForAddress && html`<${LeaveAddress} />`}
      </main>
      <footer class="stack" ref=${footer}>
        <${IdentityProblem} />
        <${ErrorLine} problem=${token && (problem ?? readProblem)} onRetry=${!problem && reload} />
        <${Form} class="composer" onSubmit=${() => say(text)}>
          <${MessageBox} label=${t("write")} value=${text} onValue=${setText} />
          <button class="primary send" aria-label=${t("send")} disabled=${!maySend}><${Icon} name="send" /></button>
        <//>
      </footer>
    </div>`;
}
