// The box for an answer or a note. Each has a draft of its own, so that a note cannot go out as an answer.
import { newKey } from "../../shared/api.js";
import { Button, ErrorLine, Form, MessageBox } from "../../shared/controls.js";
import { useDraft } from "../../shared/drafts.js";
import { t } from "../../shared/language.js";
import { useSubmit } from "../../shared/loading.js";
import { html, useRef } from "../../shared/ui.js";
import { useStaff } from "../staff.js";

const MODES = {
  messages: { name: "ticket.reply", label: "answer", verb: "send" },
  notes: { name: "ticket.note", label: "ticket.noteLabel", verb: "ticket.addNote" },
};

function obstacle(ticket, user) {
  if (ticket.status === "closed") return t("problem.closed");
  return ![null, user].includes(ticket.assignee) && t("ticket.heldBy", { name: ticket.assignee_name });
}

export function Composer({ ticket, seen, write }) {
  const { user } = useStaff();
  const [mode, setMode] = useDraft(`ticket ${ticket.id} mode`, "messages");
  const [text, setText] = useDraft(`ticket ${ticket.id} ${mode}`);
  // It outlives a reload too: a request that got no answer may have been taken, and its key finds that out.
  const [lastTry, setLastTry] = useDraft(`ticket ${ticket.id} ${mode} try`, null);
  const { run, problem } = useSubmit();
  const form = useRef(/** @type {HTMLElement} */ (null));

  async function send() {
    const key = lastTry?.text === text ? lastTry.key : newKey();
    setLastTry({ text, key });
    await write(mode, mode === "notes" ? { text } : { text, after: seen }, key);
    setLastTry(null);
    setText((now) => (now.startsWith(text) ? now.slice(text.length) : now)); // what was typed meanwhile stays
  }
  function type(typed) {
    // The same words, written anew some time later, are a new message.
    if (lastTry && !typed.startsWith(lastTry.text)) setLastTry(null);
    setText(typed);
  }
  function choose(chosen) {
    setMode(chosen);
    form.current.querySelector("textarea").focus();
  }

  return html`
    <div class="composer ${mode}" ref=${form}>
      <${ErrorLine} problem=${problem} />
      <div class="line">
        ${Object.entries(MODES).map(
          ([each, { name }]) =>
            html`<${Button} class="quiet" aria-pressed=${each === mode} onClick=${() => choose(each)}>${t(name)}<//>`,
        )}
        <span class="muted">${mode === "messages" && obstacle(ticket, user)}</span>
      </div>
      <${Form} onSubmit=${() => text.trim() && run(send)}>
        <${MessageBox} label=${t(MODES[mode].label)} value=${text} onValue=${type} />
        <button class="primary">${t(MODES[mode].verb)}</button>
      <//>
    </div>`;
}
