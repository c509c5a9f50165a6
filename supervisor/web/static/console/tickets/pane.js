// One ticket: who has it, what came before, the conversation, and the box to answer in.
import { get, post } from "../../shared/api.js";
import { Button, ErrorLine } from "../../shared/controls.js";
import { Status } from "../../shared/display.js";
import { t } from "../../shared/language.js";
import { Progress, useLoad, useSubmit } from "../../shared/loading.js";
import { html, useEffect, useState } from "../../shared/ui.js";
import { ConversationLink, nameOf, PaneTop } from "../layout.js";
import { useStaff } from "../staff.js";
import { Briefing } from "./briefing.js";
import { Composer } from "./composer.js";
import { AssignDialog, Holder } from "./holder.js";
import { Timeline, useSight } from "./timeline.js";

/** Asks only for the messages that are not here yet. */
async function readOn(id, before) {
  let messages = before?.messages ?? [];
  for (;;) {
    const page = await get(`admin/tickets/${id}`, { cursor: messages.length });
    messages = [...messages, ...page.messages];
    if (!page.next) return { ...page, messages };
  }
}

export function Pane({ id, back, onChanged }) {
  const load = useLoad((before) => readOn(id, before), [id], [`ticket:${id}`, "action"]);
  if (!load.data || load.problem?.status === 404) return html`<${PaneTop} back=${back} /><${Progress} of=${load} />`;
  return html`<${Ticket} load=${load} back=${back} onChanged=${onChanged} />`;
}

function Ticket({ load, back, onChanged }) {
  const { ticket, messages, notes, tried, actions } = load.data;
  const { user, recount } = useStaff();
  const sight = useSight(messages, notes.length);
  const path = `admin/tickets/${ticket.id}`;

  // A look at a colleague's ticket must not take their unread mark away.
  const marks = ticket.unread > 0 && [null, user].includes(ticket.assignee) && sight.seen === messages.at(-1)?.id;
  useEffect(() => {
    if (marks) post(`${path}/read`, { after: sight.seen }).catch(() => {}); // it then stays unread, which is safe
  }, [marks, sight.seen]);

  /** A refusal means that the ticket has changed, so it is read again either way. */
  async function write(verb, body, key) {
    try {
      await post(`${path}/${verb}`, body, key && { "Idempotency-Key": key });
    } finally {
      load.reload().then(sight.showEnd);
      onChanged();
      recount();
    }
  }

  return html`
    <${Top} ticket=${ticket} back=${back} seen=${sight.seen} write=${write} />
    <${Briefing} ticket=${ticket} tried=${tried} actions=${actions} />
    <${Timeline} messages=${messages} notes=${notes} sight=${sight} />
    <${Progress} of=${load} />
    <${Composer} ticket=${ticket} seen=${sight.seen} write=${write} />`;
}

function Top({ ticket, back, seen, write }) {
  const { user } = useStaff();
  const { run, problem } = useSubmit();
  const [assigning, setAssigning] = useState(false);
  // Each has its own key, so that a button never turns into another under the focus.
  const button = (name, work) => html`<${Button} key=${name} onClick=${() => run(work)}>${t(name)}<//>`;
  const isMine = ticket.assignee === user;
  const buttons = [
    !ticket.assignee && button("ticket.claim", () => write("claim")),
    isMine && button("ticket.release", () => write("release")),
    ticket.assignee && !isMine && button("ticket.takeOver", () => write("assign", { to: user })),
    button("ticket.assign", () => setAssigning(true)),
    (isMine || !ticket.assignee) && button("closeTicket", () => write("close", { after: seen }, `close-${seen}`)),
  ];
  return html`
    <${PaneTop} back=${back}>
      <div class="grow">
        <h2>${nameOf(ticket.user)}</h2>
        <p class="muted line">
          <${Status} kind="ticket" value=${ticket.status} /><${Holder} ticket=${ticket} />
          <${ConversationLink} id=${ticket.id} />
        </p>
      </div>
      ${ticket.status !== "closed" && html`<div class="line">${buttons}</div>`}
    <//>
    <${ErrorLine} problem=${problem} />
    ${
      assigning &&
      html`<${AssignDialog} assignee=${ticket.assignee} assign=${(to) => write("assign", { to })} onDone=${() => setAssigning(false)} />`
    }`;
}
