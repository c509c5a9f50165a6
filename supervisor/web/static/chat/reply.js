// One turn's reply: text, sources, cards, choices, thumbs and the fold-out.
import { post } from "../shared/api.js";
import { button, h, iconButton } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { bubble, sources, trace } from "../shared/parts.js";

export function reply(turn, cards, { say, changed, report }) {
  const listed = turn.choices.map((choice, place) => `${place + 1}. ${choice}`);
  const text = turn.reply.split("\n").filter((line) => !listed.includes(line)).join("\n").trim();
  const choices = turn.choices.map((choice) => button(".choice", () => say(choice), choice));
  const element = bubble("assistant", t("assistant"), text,
    sources(turn.citations),
    cards,
    choices.length > 0 && h(".choices", { role: "group", "aria-label": t("choices") }, choices),
    h(".afterword", thumbs(turn, changed, report), h("details", h("summary", t("details")), trace(turn))),
  );
  element.querySelector(".bubble").lang = turn.language;
  return element;
}

function thumbs(turn, changed, report) {
  const mark = () => buttons.forEach(([thumb, control]) => (control.ariaPressed = turn.thumb === thumb));
  const give = async (thumb) => {
    await post(`turns/${turn.turn_id}/feedback`, { thumb });
    turn.thumb = thumb;
    mark();
    changed();
  };
  const buttons = ["up", "down"].map((thumb) => [thumb, iconButton(thumb, t(thumb), () => give(thumb).catch(report))]);
  mark();
  return h(".thumbs", buttons.map(([, control]) => control));
}
