// The conversation with the notes among it, and which of its messages have been in sight.
import { Button } from "../../shared/controls.js";
import { When } from "../../shared/display.js";
import { t } from "../../shared/language.js";
import { Bubble } from "../../shared/messages.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../../shared/ui.js";
import { Message } from "../layout.js";

const NEAR_THE_END = 24; // pixels
const GLANCE_MS = 1000; // a message that appears just before a click has not been read

/** Keeps the log at its end, unless it was scrolled up. `seen` is the id of the last message that was shown there. */
export function useSight(messages, noteCount) {
  const log = useRef(/** @type {HTMLElement} */ (null));
  const last = messages.at(-1)?.id;
  const [seen, setSeen] = useState(last);
  const [atEnd, setAtEnd] = useState(true);
  const [hidden, setHidden] = useState(document.hidden);
  const scrolledTo = useRef(0);

  function showEnd() {
    log.current?.scrollTo(0, log.current.scrollHeight);
    scrolledTo.current = log.current?.scrollTop;
    setAtEnd(true);
  }
  function onScroll() {
    const { scrollHeight, scrollTop, clientHeight } = log.current;
    if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END) setAtEnd(true);
    else if (scrollTop < scrolledTo.current) setAtEnd(false);
    scrolledTo.current = scrollTop;
  }

  useLayoutEffect(() => {
    if (!atEnd) return;
    showEnd();
    const resizing = new ResizeObserver(showEnd); // the box below grows as one types
    resizing.observe(log.current);
    return () => resizing.disconnect();
  }, [atEnd, last, noteCount]);
  useEffect(() => {
    const note = () => setHidden(document.hidden);
    document.addEventListener("visibilitychange", note);
    return () => document.removeEventListener("visibilitychange", note);
  }, []);
  useEffect(() => {
    const timer = atEnd && !hidden && setTimeout(() => setSeen(last), GLANCE_MS);
    return () => clearTimeout(timer);
  }, [atEnd, hidden, last]);

  return { log, seen, isBehind: !atEnd && seen !== last, showEnd, onScroll };
}

const Note = ({ note: { author, text, at } }) => html`
  <${Bubble} role="staff note" speaker=${t("ticket.note")} text=${text}>
    <span class="muted">${t("ticket.noteBy", { name: author })}${" · "}<${When} time=${at} /></span>
  <//>`;

export function Timeline({ messages, notes, sight }) {
  const entries = messages.map((message) => ({
    at: message.at,
    part: html`<${Message} key=${message.id} message=${message} />`,
  }));
  for (const { created_at: at, ...note } of notes) {
    const later = entries.findIndex((entry) => Date.parse(entry.at) > Date.parse(at));
    const part = html`<${Note} key=${note.id} note=${{ ...note, at }} />`;
    entries.splice(later < 0 ? entries.length : later, 0, { at, part });
  }
  return html`
    <div class="pane-log" role="log" tabindex="0" aria-label=${t("transcript")} ref=${sight.log} onScroll=${sight.onScroll}>
      ${entries.map(({ part }) => part)}
    </div>
    <div class="behind">
      ${sight.isBehind && html`<${Button} class="primary" onClick=${sight.showEnd}>${t("ticket.newMessage")}<//>`}
    </div>`;
}
