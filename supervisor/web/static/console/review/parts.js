// What the cards of the three lists share.
import { Button } from "../../shared/controls.js";
import { When } from "../../shared/display.js";
import { t } from "../../shared/language.js";
import { usePages } from "../../shared/loading.js";
import { html, useLayoutEffect, useMemo, useRef } from "../../shared/ui.js";
import { ConversationLink, nameOf } from "../layout.js";

const BUILT_IN = ["handoff", "out_of_scope", "small_talk"];
export const PAGE = 20;

export const labelText = ({ agent, tool }) => [agent, tool].filter(Boolean).join(" › ");

/** A card stays until the next retraining, so that it can be changed and nothing moves under the pointer. */
export function useCards(readPage, router) {
  const ended = useRef(router);
  ended.current = router || ended.current;
  const listing = usePages(readPage, [ended.current]);
  const seen = useMemo(() => new Map(), [ended.current]);
  for (const item of listing.items ?? []) seen.set(item.id, item);
  return { listing, items: [...seen.values()] };
}

/** A ref for what takes the focus whenever `state` changes, but not at first. */
export function useFocusOn(state) {
  const [target, first] = [useRef(null), useRef(true)];
  useLayoutEffect(() => {
    if (!first.current) target.current?.focus();
    first.current = false;
  }, [state]);
  return target;
}

export const Origin = ({ of: { user, created_at, conversation_id }, children }) => html`
  <p class="muted dotted">
    ${children}<span>${nameOf(user)}</span><${When} time=${created_at} /><${ConversationLink} id=${conversation_id} />
  </p>`;

/** Every agent and tool as a button. The children end the last line. */
export function Labels({ agents, onLabel, target, children }) {
  const option = (agent, tool) =>
    html`<${Button} class=${tool ? "tool" : "agent"} onClick=${() => onLabel({ agent, tool })}>${tool ?? agent}<//>`;
  return html`
    <div class="labels" role="group" tabindex="-1" aria-label=${t("whoseIsIt")} ref=${target}>
      <h3>${t("whoseIsIt")}</h3>
      ${agents.map(({ name, tools }) => html`<div class="line" role="group" aria-label=${name}>${option(name)}${tools.map((tool) => option(name, tool))}</div>`)}
      <div class="line">${BUILT_IN.map((name) => option(name))}${children}</div>
    </div>`;
}

export const ExampleText = ({ onValue, ...rest }) => html`
  <textarea class="example-text" rows="1" dir="auto" maxlength="1200" aria-label=${t("exampleText")}
    onInput=${({ target }) => onValue(target.value)} ...${rest} />`;

export const Arguments = ({ given }) =>
  Object.entries(given ?? {}).map(
    ([name, words]) => html`<span class="argument"><code>${name}</code> <bdi>${words.join(", ")}</bdi></span>`,
  );
