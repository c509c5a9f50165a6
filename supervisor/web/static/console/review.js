import { get, post } from "../shared/api.js";
import { button, fill, h } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { badge, routeLine, when } from "../shared/parts.js";
import { thumbBadge } from "./conversations.js";
import { conversationLink, empty, header, nameOf, paged, reporting } from "./parts.js";

const TABS = ["waiting", "labelled"];
const BUILT_IN = ["handoff", "out_of_scope", "small_talk"];

export const review = { role: "support", tabs: TABS, open };

async function open(tab, app) {
  const { agents } = await get("admin/workspace");
  const list = h(".stack");
  const fetchPage = (cursor) => get("admin/review", { labelled: tab === "labelled", cursor, limit: 20 });
  const foot = await paged(list, fetchPage, (turn) => card(turn, agents, app), () => empty(t("empty.review")));
  return { element: h(".view", header("review", TABS, tab), list, foot) };
}

function card(turn, agents, { profile, recount }) {
  const controls = h(".controls");
  const give = reporting(async (label) => {
    const labelled = await post(`admin/review/${turn.id}/${label ? "label" : "dismiss"}`, label);
    showLabel(labelled.label).querySelector("button").focus();
    await recount();
  });
  const option = (selector, agent, tool) => button(selector, () => give({ agent, tool }), tool ?? agent);

  const offerLabels = () =>
    fill(controls, h(".labels", { role: "group", tabindex: -1, "aria-label": t("whoseIsIt") },
      h("h3", t("whoseIsIt")),
      agents.map(({ name, tools }) => h(".line", { role: "group", "aria-label": name }, option(".agent", name), tools.map((tool) => option(".tool", name, tool)))),
      h(".line", BUILT_IN.map((name) => option(".agent", name)), button(".quiet", () => give(), t("dismiss"))),
    ));

  const showLabel = (label) =>
    fill(controls, h(".line",
      label ? badge("", "ok", t("labelled", { label: [label.agent, label.tool].filter(Boolean).join(" › ") })) : badge("", "", t("dismissed")),
      button(".quiet", () => offerLabels().firstChild.focus(), t("change")),
    ));

  if (turn.needs_review) offerLabels();
  else showLabel(turn.label);
  return h("article.card.stack",
    h("",
      h("h2.said", { dir: "auto" }, turn.message),
      h("p.muted.dotted", h("span", nameOf(turn.user)), when(turn.created_at), conversationLink(profile, turn.conversation_id)),
    ),
    h(".line", turn.routes.map(routeLine), thumbBadge(turn)),
    h("details", h("summary.muted", t("theReply")), h("blockquote", turn.reply)),
    controls,
  );
}
