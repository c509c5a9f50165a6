import { download, get } from "../shared/api.js";
import { Button, ErrorLine, Form } from "../shared/controls.js";
import { Badge, Empty, Status, When } from "../shared/display.js";
import { useDraft } from "../shared/drafts.js";
import { t } from "../shared/language.js";
import { More, usePages, useSubmit } from "../shared/loading.js";
import { Sources, Trace } from "../shared/messages.js";
import { html } from "../shared/ui.js";
import { Message, nameOf, PaneTop, Row, Split, View } from "./layout.js";

const NO_SEARCH = { q: "", user: "" };

export const conversations = { role: "support", Page: Conversations };

export const ThumbBadge = ({ turn: { feedback } }) =>
  feedback && html`<${Badge} tone=${feedback === "up" ? "good" : "bad"}>${t(`thumb.${feedback}`)}<//>`;

function Conversations({ id }) {
  const [typed, setTyped] = useDraft("conversation search", NO_SEARCH);
  const [sent, setSent] = useDraft("conversation search sent", NO_SEARCH);
  // A search for words reads every transcript, so only the plain list follows changes.
  const watched = sent.q ? [] : ["conversation"];
  const found = usePages((cursor) => get("admin/conversations", { ...sent, cursor }), [sent.q, sent.user], watched);

  function search() {
    const query = { q: typed.q.trim(), user: typed.user.trim() };
    if (/^[0-9a-f]{32}$/.test(query.q)) return location.assign(`#conversations/${query.q}`);
    if (query.q === sent.q && query.user === sent.user) found.reload();
    setSent(query);
    location.assign("#conversations"); // a phone shows the list or a conversation, not both
  }
  const box = (name, words, most) => html`
    <input type="search" maxlength=${most} placeholder=${t(words)} aria-label=${t(words)} value=${typed[name]}
      onInput=${({ target }) => setTyped({ ...typed, [name]: target.value })} />`;
  const list = html`
    ${found.items?.map((turn) => html`<${Found} key=${turn.conversation_id} turn=${turn} chosen=${id} />`)}
    <${More} of=${found}><${Empty} icon="conversations">${t(found.next ? "empty.soFar" : "empty.search")}<//><//>`;
  return html`
    <${View} name="conversations" full>
      <${Form} class="search" role="search" onSubmit=${search}>
        ${box("q", "searchWords", 200)}${box("user", "searchUser", 255)}<button>${t("search")}</button>
      <//>
      <${Split} list=${list} chosen=${id}>
        ${id ? html`<${Traces} key=${id} id=${id} />` : html`<${Empty} icon="chat">${t("pickConversation")}<//>`}
      <//>
    <//>`;
}

const Found = ({ turn, chosen }) => html`
  <${Row} href="#conversations/${turn.conversation_id}" current=${turn.conversation_id === chosen}>
    <div class="spread"><strong>${nameOf(turn.user)}</strong><span class="muted"><${When} time=${turn.match.at} /></span></div>
    <p class="match" dir="auto">
      ${turn.match.role !== "user" && html`<span class="muted">${t(turn.match.role)}: </span>`}${turn.match.text}
    </p>
    <div class="line"><${Status} kind="turn" value=${turn.status} /><${ThumbBadge} turn=${turn} /></div>
  <//>`;

/** Each trace stands between the message and its reply. */
function Traces({ id }) {
  async function readPage(cursor) {
    const page = await get(`admin/conversations/${encodeURIComponent(id)}`, { cursor });
    return { ...page, items: page.messages };
  }
  const log = usePages(readPage, [id], [`conversation:${id}`]);
  const turns = new Map(log.pages?.flatMap((page) => page.turns).map((turn) => [turn.id, turn]));
  const { run, problem } = useSubmit();
  const path = `admin/conversations/${encodeURIComponent(id)}/test.yaml`;
  const save = () => run(() => download(path, {}, `conversation-${id.slice(-6)}.yaml`));
  function entry(said) {
    const turn = turns.get(said.turn_id);
    if (turn && said.role === "user")
      return html`<div class="stack" key=${said.id}><${Message} message=${said} /><${Trace} turn=${turn} /></div>`;
    return html`
      <${Message} key=${said.id} message=${said}>
        ${turn && html`<${Sources} citations=${turn.citations} /><${ThumbBadge} turn=${turn} />`}
      <//>`;
  }
  return html`
    <${PaneTop} back="#conversations">
      ${log.pages && html`<div class="grow"><h2>${nameOf(log.pages[0].user)}</h2><code class="muted">${id}</code></div>`}
      ${log.pages && html`<${Button} title=${t("saveAsTest.hint")} onClick=${save}>${t("saveAsTest")}<//>`}
    <//>
    ${problem && html`<${ErrorLine} problem=${problem} />`}
    <div class="pane-log" tabindex="0" role="group" aria-label=${t("transcript")}>
      ${log.items?.map(entry)}
      <${More} of=${log} />
    </div>`;
}
