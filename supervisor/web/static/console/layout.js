// The shapes that the console's views share.
import { Count, When } from "../shared/display.js";
import { Icon } from "../shared/icons.js";
import { t } from "../shared/language.js";
import { Bubble } from "../shared/messages.js";
import { html } from "../shared/ui.js";
import { useStaff } from "./staff.js";

export const nameOf = (user) => (user.startsWith("guest:") ? t("guestWithId", { id: user.slice(6, 12) }) : user);

const Tabs = ({ view, tabs, current, counts }) => html`
  <nav class="tabs" aria-label=${t(view)}>
    ${tabs.map(
      (tab) => html`
      <a href="#${view}/${tab}" aria-current=${tab === current ? "page" : null}>
        ${t(`${view}.${tab}`)}<${Count} value=${counts[tab]} />
      </a>`,
    )}
  </nav>`;

/**
 * A view's heading and tabs, with `counts` by tab. A `full` one is as tall as the window, for a `Split`.
 * One with neither may hold no control, so it takes the focus itself, for the keys to scroll it.
 */
export const View = ({ name, tabs, tab, counts = {}, full, children }) => html`
  <div class="view ${name}-view ${full ? "full" : ""}" tabindex=${tabs || full ? null : 0}>
    <header class="spread">
      <h1>${t(name)}</h1>
      ${tabs && html`<${Tabs} view=${name} tabs=${tabs} current=${tab} counts=${counts} />`}
    </header>
    ${children}
  </div>`;

/** A list, and beside it the children. A phone shows the list until something is `chosen`. */
export const Split = ({ list, chosen, children }) => html`
  <div class="split ${chosen ? "chosen" : ""}">
    <div class="card flush listing">${list}</div>
    <section class="card pane">${children}</section>
  </div>`;

export const Row = ({ href, current, children }) =>
  html`<a class="row" href=${href} aria-current=${current ? "true" : null}>${children}</a>`;

/** The head of a `Split`'s detail. `back` is the list's address, for a phone. */
export const PaneTop = ({ back, children }) => html`
  <div class="pane-top">
    <a class="back" href=${back} aria-label=${t("back")}><${Icon} name="back" /></a>
    ${children}
  </div>`;

/** `headings` are keys of pages.yaml, and the children are the rows. */
export const Table = ({ headings, children }) => html`
  <table>
    <thead><tr>${headings.map((heading) => html`<th scope="col">${t(heading)}</th>`)}</tr></thead>
    <tbody>${children}</tbody>
  </table>`;

export const Message = ({ message: { role, author, text, at }, children }) => html`
  <${Bubble} role=${role} speaker=${author ?? t(role)} text=${text}>
    <span class="muted"><${When} time=${at} /></span>
    ${children}
  <//>`;

export const ConversationLink = ({ id }) =>
  useStaff().may("support") && id && html`<a href="#conversations/${id}">${t("openConversation")}</a>`;
