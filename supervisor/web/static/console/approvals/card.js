// One action, kept current, with whatever can be decided about it.
import { ErrorLine } from "../../shared/controls.js";
import { When } from "../../shared/display.js";
import { money, relative, t } from "../../shared/language.js";
import { Progress, useLoad, useSubmit } from "../../shared/loading.js";
import { html, useLayoutEffect, useRef, useState } from "../../shared/ui.js";
import { TEXT_BOX } from "../keyboard.js";
import { ConversationLink, nameOf } from "../layout.js";
import { useStaff } from "../staff.js";
import { Decision } from "./decision.js";
import { Evidence } from "./evidence.js";
import { Outcome } from "./outcome.js";
import { decideAction, readAction } from "./requests.js";
import { Resolution } from "./resolution.js";

const STAGES = { pending: 0, running: 1, settling: 2, unknown: 3, erased: 5 };
const ENDED = 4;
const stage = (action) => STAGES[action.status] ?? ENDED;

/** From its queue while that lists it, and else read by itself. A late answer never takes it back a stage. */
function useAction(id, listed) {
  const own = useLoad(async () => (listed ? null : readAction(id)), [!listed], listed ? [] : [`action:${id}`]);
  const furthest = useRef(null);
  for (const each of [own.data, listed]) {
    if (each && (!furthest.current || stage(each) >= stage(furthest.current))) furthest.current = each;
  }
  return { action: furthest.current, own };
}

/** A button that goes must not take the focus with it. */
function useKeptFocus() {
  const element = useRef(/** @type {HTMLElement} */ (null));
  const had = element.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (had && !element.current.contains(document.activeElement)) element.current.focus({ preventScroll: true });
  });
  return element;
}

const Heading = ({ action }) => html`
  <div class="spread">
    <div>
      <h2 dir="auto">${action.summary}</h2>
      <p class="muted dotted">
        <span>${t(action.user.startsWith("job:") ? "job" : "user")} ${nameOf(action.user).replace(/^job:/, "")}</span>
        <code>${action.tool}</code>
        <${When} time=${action.created_at} />
        ${action.status === "pending" && html`<span>${t("expires", { when: relative(action.expires_at) })}</span>`}
        <${ConversationLink} id=${action.conversation_id} />
      </p>
    </div>
    ${action.amount && html`<strong class="amount">${money(action.amount, action.currency)}</strong>`}
  </div>`;

export function Card({ id, listed }) {
  const { user } = useStaff();
  const { action, own } = useAction(id, listed);
  const { run, busy, problem } = useSubmit();
  const [isLate, setLate] = useState(false);
  const element = useKeptFocus();
  if (!action) return html`<${Progress} of=${own} />`;

  /** Says whether it was this person's decision that counted. With no answer, it may have. */
  async function decide(verb, body) {
    let isMine = false;
    if (!document.activeElement.matches(TEXT_BOX)) element.current.focus({ preventScroll: true });
    await run(async () => {
      const now = await decideAction(id, verb, body).catch(async (refusal) => {
        const found = await readAction(id).catch(() => action);
        if (found.status === action.status) throw refusal;
        return found;
      });
      isMine = now.decided_by === user;
      setLate(Boolean(now.decided_by) && !isMine);
      own.set(now);
    });
    return isMine;
  }

  const isErased = action.status === "erased";
  const offer = { action, decide, busy, focusCard: () => element.current?.focus({ preventScroll: true }) };
  return html`
    <article class="card stack approval" ref=${element} tabindex="-1" aria-label=${action.summary ?? t("erased")}>
      ${!isErased && html`<${Heading} action=${action} /><${Evidence} action=${action} />`}
      <div class="controls">
        <div class="line outcome" role="status"><${Outcome} action=${action} /></div>
        <${Decision} ...${offer} />
        <${Resolution} ...${offer} />
      </div>
      ${(isLate || problem) && html`<${ErrorLine} problem=${isLate ? t("tooLate") : problem} />`}
    </article>`;
}
