// Examples from what customers confirmed or picked, to accept or dismiss one by one or many at once.
import { get, post } from "../../shared/api.js";
import { Button, ErrorLine } from "../../shared/controls.js";
import { Badge, Empty } from "../../shared/display.js";
import { useDraft } from "../../shared/drafts.js";
import { number, t } from "../../shared/language.js";
import { More, useSubmit } from "../../shared/loading.js";
import { html, useEffect, useRef, useState } from "../../shared/ui.js";
import { CHORD, isChord, useShortcuts } from "../keyboard.js";
import { Arguments, ExampleText, Labels, labelText, Origin, PAGE, useCards, useFocusOn } from "./parts.js";

const MOST_AT_ONCE = 200;

/** By the key's place, so that it works with a Korean layout too. None of these decides. */
function press(code, list) {
  const cards = [...list.querySelectorAll("article")];
  const at = cards.findIndex((card) => card.contains(document.activeElement));
  const goTo = (name) => (list.querySelector(`.bulk ${name}:enabled`) ?? cards[at]?.querySelector(name))?.focus();
  const moves = {
    KeyJ: () => cards[at + 1]?.focus(),
    KeyK: () => cards[Math.max(at - 1, 0)]?.focus(),
    KeyX: () => (cards[at] ?? list).querySelector("[type=checkbox]")?.click(),
    KeyE: () => cards[at]?.querySelector("textarea")?.focus(),
    KeyA: () => goTo(".accept"),
    KeyD: () => goTo(".dismiss"),
  };
  moves[code]?.();
  return code in moves;
}

export function Offers({ router, agents, onChange }) {
  const { listing, items } = useCards((cursor) => get("admin/offers", { cursor, limit: PAGE }), router);
  const [edits, setEdits] = useDraft("offers", {});
  const [outcomes, setOutcomes] = useState({});
  const [ticked, setTicked] = useState([]);
  const [source, setSource] = useState(null);
  const { run, problem } = useSubmit();
  const list = useRef(null);
  useShortcuts((code) => press(code, list.current));
  useEffect(() => void (listing.pages && onChange()), [listing.pages]); // reading them makes new ones

  const open = items.map(({ id }) => id).filter((id) => !outcomes[id]);
  const chosen = ticked.filter((id) => open.includes(id)).slice(0, MOST_AT_ONCE);
  async function send(verb, ids) {
    if (verb === "dismiss") {
      await post("admin/offers/dismiss", { ids });
      return ids.map((id) => [id, { name: "dismissed" }]);
    }
    const saved = await post("admin/offers/accept", { items: ids.map((id) => ({ id, ...edits[id] })) });
    return [
      ...saved.items.map((example) => [example.id, { name: "accepted", example }]),
      ...saved.gone.map((id) => [id, { name: "noLongerOffered" }]),
    ];
  }
  const decide = (verb, ids, from) =>
    run(async () => {
      setSource(from);
      const decided = Object.fromEntries(await send(verb, ids));
      setOutcomes((before) => ({ ...before, ...decided }));
      setEdits((before) => Object.fromEntries(Object.entries(before).filter(([id]) => !decided[id])));
      const next = open.slice(open.indexOf(from) + 1).find((id) => !decided[id]) ?? ids.at(-1);
      list.current?.querySelector(`[data-id="${next}"]`)?.focus();
      onChange();
    });
  const card = (offer) => html`
    <${Card} key=${offer.id} offer=${offer} agents=${agents} edit=${edits[offer.id]} outcome=${outcomes[offer.id]}
      ticked=${chosen.includes(offer.id)} problem=${source === offer.id && problem}
      onTick=${(on) => setTicked(on ? [...ticked, offer.id] : ticked.filter((id) => id !== offer.id))}
      onEdit=${(more) => setEdits((all) => ({ ...all, [offer.id]: { ...all[offer.id], ...more } }))}
      onDecide=${(verb) => decide(verb, [offer.id], offer.id)} />`;
  const many = (verb, look) => html`
    <${Button} class="${verb} ${look}" disabled=${!chosen.length} onClick=${() => decide(verb, chosen, null)}>
      ${t(`${verb}Many`, { count: number(chosen.length) })}
    <//>`;
  const bulk = () => html`
    <div class="bulk line">
      <label class="line">
        <input type="checkbox" checked=${chosen.length > 0} indeterminate=${chosen.length > 0 && chosen.length < open.length}
          onChange=${() => setTicked(chosen.length ? [] : open)} />${t("selectAll")}
      </label>
      ${many("accept", "primary")}${many("dismiss", "")}
      ${!source && problem && html`<${ErrorLine} problem=${problem} />`}
    </div>`;
  return html`
    <div class="muted"><p>${t("offersExplained")}</p><p class="keys">${t("offersKeys", { chord: CHORD })}</p></div>
    <div class="stack" ref=${list}>${items.length > 0 && bulk()}${items.map(card)}</div>
    <${More} of=${listing}>${!items.length && html`<${Empty}>${t("empty.offers")}<//>`}<//>`;
}

function Card({ offer, agents, edit, outcome, ticked, problem, onTick, onEdit, onDecide }) {
  const [choosing, setChoosing] = useState(false);
  const focused = useFocusOn(choosing);
  const { text, label, arguments: given } = outcome?.example ?? { ...offer, ...edit };
  function onKeyDown(event) {
    if (event.key === "Escape") event.target.closest("article").focus();
    if (isChord(event)) onDecide("accept");
  }
  function relabel(next) {
    onEdit({ label: next });
    setChoosing(false);
  }
  const controls = () => html`
    <button type="button" class="quiet" ref=${choosing ? null : focused} aria-expanded=${choosing} onClick=${() => setChoosing(!choosing)}>${t("change")}</button>
    <span class="line verbs">
      <${Button} class="accept primary" onClick=${() => onDecide("accept")}>${t("accept")}<//>
      <${Button} class="dismiss" onClick=${() => onDecide("dismiss")}>${t("dismiss")}<//>
    </span>`;
  return html`
    <article class="card stack example" tabindex="-1" data-id=${offer.id} aria-label=${offer.text}>
      <div class="spread">
        <input type="checkbox" aria-label=${t("select")} checked=${ticked} disabled=${Boolean(outcome)} onChange=${({ target }) => onTick(target.checked)} />
        <${ExampleText} value=${text} readonly=${Boolean(outcome)} onValue=${(next) => onEdit({ text: next })} onKeyDown=${outcome ? null : onKeyDown} />
      </div>
      <div class="line decision">
        <${Badge} tone="info">${labelText(label)}<//>
        <${Arguments} given=${label.tool === offer.label.tool ? given : null} />
        ${outcome ? html`<span class="verbs" role="status"><${Badge} tone=${outcome.example ? "good" : ""}>${t(outcome.name)}<//></span>` : controls()}
      </div>
      ${choosing && !outcome && html`<${Labels} agents=${agents} onLabel=${relabel} target=${focused} />`}
      <${Origin} of=${offer}><span>${t(`exampleFrom.${offer.source}`)}</span><//>
      ${problem && html`<${ErrorLine} problem=${problem} />`}
    </article>`;
}
