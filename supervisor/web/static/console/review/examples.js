// What staff have accepted or labelled.
import { get, put, remove } from "../../shared/api.js";
import { Button, Confirm, ErrorLine } from "../../shared/controls.js";
import { Badge, Empty } from "../../shared/display.js";
import { useDraft } from "../../shared/drafts.js";
import { t } from "../../shared/language.js";
import { More, useSubmit } from "../../shared/loading.js";
import { html, useState } from "../../shared/ui.js";
import { isChord } from "../keyboard.js";
import { Arguments, ExampleText, Labels, labelText, Origin, PAGE, useCards, useFocusOn } from "./parts.js";

const TONES = { new: "wait", trained: "good", orphaned: "bad" };

export function Examples({ router, ...shared }) {
  const { listing, items } = useCards((cursor) => get("admin/examples", { cursor, limit: PAGE }), router);
  return html`
    ${items.map((each) => html`<${Card} key=${each.id + each.state} listed=${each} ...${shared} />`)}
    <${More} of=${listing}>${!items.length && html`<${Empty}>${t("empty.examples")}<//>`}<//>`;
}

function Card({ listed, agents, onChange }) {
  const [example, setExample] = useState(listed);
  const [typed, setTyped] = useDraft(`example ${listed.id}`, null);
  const [mode, setMode] = useState("shown");
  const { run, busy, problem } = useSubmit();
  const focused = useFocusOn(mode === "removing" ? "shown" : mode);
  const path = `admin/examples/${example.id}`;
  const finish = (next, work) =>
    run(async () => {
      await work();
      setTyped(null);
      setMode(next);
      onChange();
    });
  const save = (label) => finish("shown", async () => setExample(await put(path, { text: typed, label })));
  const [isRemoved, isEdited] = [mode === "removed", typed !== null && typed !== example.text];
  const controls = () => html`
    <button type="button" class="quiet" ref=${mode === "choosing" ? null : focused} aria-expanded=${mode === "choosing"}
      onClick=${() => setMode(mode === "choosing" ? "shown" : "choosing")}>${t("change")}</button>
    <span class="line verbs">
      <${Badge} tone=${TONES[example.state]}>${t(`exampleIs.${example.state}`)}<//>
      ${isEdited && html`<${Button} class="primary" onClick=${() => save()}>${t("saveExample")}<//>`}
      <${Button} class="quiet" onClick=${() => setMode("removing")}>${t("removeExample")}<//>
    </span>`;
  const confirmation = () => html`
    <${Confirm} title=${t("removeExampleAsk")} verb=${t("removeExample")} danger busy=${busy} problem=${problem}
      onConfirm=${() => finish("removed", () => remove(path))} onCancel=${() => setMode("shown")}>
      <blockquote dir="auto">${example.text}</blockquote>
    <//>`;
  return html`
    <article class="card stack example" aria-label=${example.text}>
      <${ExampleText} value=${typed ?? example.text} readonly=${isRemoved} onValue=${setTyped} onKeyDown=${(event) => isEdited && isChord(event) && save()} />
      <div class="line decision">
        <${Badge} tone="info">${labelText(example.label)}<//>
        <${Arguments} given=${example.arguments} />
        ${isRemoved ? html`<span class="verbs" role="status" tabindex="-1" ref=${focused}><${Badge}>${t("exampleRemoved")}<//></span>` : controls()}
      </div>
      ${mode === "choosing" && html`<${Labels} agents=${agents} onLabel=${save} target=${focused} />`}
      <${Origin} of=${example}><span>${t(`exampleFrom.${example.source}`)}</span><//>
      ${mode === "removing" ? confirmation() : problem && html`<${ErrorLine} problem=${problem} />`}
    </article>`;
}
