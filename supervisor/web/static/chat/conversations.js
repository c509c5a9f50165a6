// One's own conversations, newest first, with what is unread in each.
import { get } from "../shared/api.js";
import { useChanges } from "../shared/changes.js";
import { Button } from "../shared/controls.js";
import { Count, Empty, When } from "../shared/display.js";
import { t } from "../shared/language.js";
import { More, usePages } from "../shared/loading.js";
import { thisBrowser } from "../shared/storage.js";
import { html, useEffect, useRef } from "../shared/ui.js";
import { IdentityProblem } from "./header.js";

/** `reading` is the conversation in front of the customer's eyes, in which nothing is unread. */
export function useConversations(reading, isShown) {
  const listing = usePages((cursor) => get("conversations", { cursor }));
  // Each turn is a change. To spare the rate limit, those of `reading` wait until the customer looks away.
  useChanges(["conversation"], ({ kind, id }) => kind && (!id || id !== reading) && listing.reload());
  const isFirst = useRef(true);
  useEffect(() => {
    if (!isFirst.current) listing.reload();
    isFirst.current = false;
  }, [reading, isShown]);

  const hasAny = Boolean(reading) || (listing.items && listing.items.length > 0);
  useEffect(() => {
    if (hasAny !== undefined) thisBrowser.set("has-conversations", hasAny || null); // embed.js reads it
  }, [hasAny]);
  const unread = (listing.items ?? []).reduce((sum, each) => sum + (each.id === reading ? 0 : each.unread), 0);
  return { listing, unread };
}

export const Conversations = ({ items, current, onOpen }) => html`
  <ul class="conversations" aria-label=${t("yourConversations")}>
    ${items.map(
      ({ id, subject, preview, unread, updated_at }) => html`
        <li key=${id}>
          <${Button} class=${unread ? "unread" : ""} aria-current=${id === current} onClick=${() => onOpen(id)}>
            <strong dir="auto">${subject}</strong>
            <span class="muted"><${When} time=${updated_at} /></span>
            <span class="preview muted" dir="auto">${preview}</span>
            <span aria-hidden="true"><${Count} value=${unread} /></span>
            ${unread > 0 && html`<span class="unseen">${t("unreadCount", { count: unread })}</span>`}
          <//>
        </li>`,
    )}
  </ul>`;

export const ConversationList = ({ listing, current, onOpen }) => html`
  <main class="listing">
    <h2>${t("yourConversations")}</h2>
    <${IdentityProblem} />
    ${listing.items?.length > 0 && html`<${Conversations} items=${listing.items} current=${current} onOpen=${onOpen} />`}
    <${More} of=${listing}><${Empty} icon="chat">${t("empty.ownConversations")}<//><//>
  </main>`;
