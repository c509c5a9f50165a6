// One turn's reply: text, sources, cards, choices, thumbs and the fold-out.
import { post } from "../shared/api.js";
import { Button, ErrorLine, IconButton } from "../shared/controls.js";
import { t } from "../shared/language.js";
import { useSubmit } from "../shared/loading.js";
import { Bubble, Sources, Trace } from "../shared/messages.js";
import { html, useState } from "../shared/ui.js";
import { withLinks } from "./links.js";

export const Choices = ({ choices, onChoose, disabled }) =>
  choices.length > 0 &&
  html`
    <div class="choices" role="group" aria-label=${t("choices")}>
      ${choices.map((choice) => html`<${Button} class="choice" disabled=${disabled} onClick=${() => onChoose(choice)}>${choice}<//>`)}
    </div>`;

function Afterword({ turn }) {
  const [given, setGiven] = useState(turn.feedback);
  const { run, problem } = useSubmit();
  async function give(thumb) {
    if (await run(() => post(`turns/${turn.turn_id}/feedback`, { thumb }))) setGiven(thumb);
  }
  const Thumb = (thumb) =>
    html`<${IconButton} icon=${thumb} label=${t(thumb)} aria-pressed=${given === thumb} onClick=${() => give(thumb)} />`;
  return html`
    <div class="afterword">
      <div class="thumbs">${["up", "down"].map(Thumb)}</div>
      <details><summary>${t("details")}</summary><${Trace} turn=${turn} /></details>
      ${problem && html`<${ErrorLine} problem=${problem} />`}
    </div>`;
}

/** The children are its cards. The choices that are buttons are taken out of the text. */
export function Reply({ turn, choices, isLast, onChoose, children }) {
  const listed = choices.map((choice, place) => `${place + 1}. ${choice}`);
  const lines = turn.reply.split("\n").filter((line) => !listed.includes(line));
  const text = html`<span lang=${turn.language}>${withLinks(lines.join("\n").trim())}</span>`;
  return html`
    <${Bubble} role="assistant" speaker=${t("assistant")} text=${text}>
      <${Sources} citations=${turn.citations} />
      ${children}
      <${Choices} choices=${choices} onChoose=${onChoose} disabled=${!isLast} />
      <${Afterword} turn=${turn} />
    <//>`;
}
