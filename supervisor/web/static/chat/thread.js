// One conversation. Replies come from the turn itself; what staff and actions add is read from the transcript.
import { get, streamTurn } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { bubble } from "../shared/parts.js";
import { thisTab } from "../shared/storage.js";
import { Card } from "./card.js";
import { reply } from "./reply.js";

const KEPT_TURNS = 100;
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Thread {
  element = h(".thread", { role: "log", "aria-label": t("conversation") });
  cards = new Map();
  shownTurns = new Set();
  read = 0;
  sending = false;
  activeAt = Date.now();

  /** `page` has say(text), report(problem) and follow(change), which keeps the newest message in view. */
  constructor(user, page, { fresh = false } = {}) {
    const saved = thisTab.get("conversation");
    Object.assign(this, { user, page, id: null, turns: [] }, !fresh && saved?.user === user && saved);
    this.save();
  }

  save() {
    const current = (action) => this.cards.get(action.id)?.action ?? action;
    const turns = this.turns.slice(-KEPT_TURNS).map((turn) => ({ ...turn, actions: turn.actions.map(current) }));
    thisTab.set("conversation", { user: this.user, id: this.id, turns });
  }

  /** Only a decision or a person can add to the conversation. The longer nothing happens, the less often it asks. */
  get pollSeconds() {
    const waiting = [...this.cards.values()].some((card) => card.open) || this.turns.some((turn) => turn.status === "handed_off");
    const unread = this.id && !this.element.hasChildNodes(); // the first reading failed
    return waiting || unread ? Math.min(20, 3 + (Date.now() - this.activeAt) / 30_000) : Infinity;
  }

  async send(text) {
    // The same key for the same words, so that sending again after a lost reply does not run the turn twice.
    if (this.unsent?.body.message !== text) {
      this.unsent = { key: randomKey(), body: { message: text, conversation_id: this.id, reply_to: this.lastReply } };
    }
    const said = bubble("user", t("you"), text);
    const progress = h(".progress", t("reading"));
    this.sending = true;
    this.add(said, progress);
    try {
      const turn = await streamTurn(this.unsent.body, this.unsent.key, (event, data) => {
        if (event === "working") progress.textContent = t("working", data);
      });
      [this.id, this.unsent] = [turn.conversation_id, null];
      this.element.querySelectorAll(`[data-turn="${turn.turn_id}"]`).forEach((earlier) => earlier.remove());
      this.retireChoices();
      this.turns.push(turn);
      progress.remove();
      this.showTurn(turn);
      await Promise.allSettled(turn.replaced.map((id) => this.cards.get(id)?.refresh()));
      this.save();
    } catch (problem) {
      said.remove();
      progress.remove();
      if (problem.status === 404) Object.assign(this, { id: null, unsent: null, read: 0 }); // erased, or too old
      throw problem;
    } finally {
      this.sending = false;
    }
  }

  async catchUp() {
    for (let more = this.id; more && !this.sending; ) {
      const cursor = this.read;
      const page = await get(`conversations/${this.id}`, { cursor });
      if (this.sending || cursor !== this.read) return;
      this.read += page.messages.length;
      page.messages.forEach((message) => this.showMessage(message));
      const decided = page.messages.map((message) => this.cards.get(message.action_id));
      for (const card of new Set(decided)) if (card) card.outdated = card.open;
      more = page.next;
    }
    const outdated = [...this.cards.values()].filter((card) => card.outdated);
    for (const card of outdated) {
      await card.refresh();
      card.outdated = false;
    }
    // It may have ended since the transcript was read, and with no open card nothing would ask again.
    if (outdated.some((card) => !card.open)) return this.catchUp();
    if (this.element.isConnected) this.save();
  }

  showMessage({ role, text, turn_id, action_id }) {
    const toldInAReply = (turn) => turn.actions.some((action) => action.id === action_id) && turn.reply.includes(text);
    if (this.shownTurns.has(turn_id) || (action_id && this.turns.some(toldInAReply))) return;
    const element = bubble(role, t(role === "user" ? "you" : role), text);
    if (role === "assistant" && turn_id) this.lastReply = turn_id;
    element.dataset.turn = turn_id ?? "";
    if (role === "user") this.retireChoices();
    this.add(element);
    const kept = this.turns.find((turn) => turn.turn_id === turn_id);
    if (kept) this.showTurn(kept);
  }

  showTurn(turn) {
    this.shownTurns.add(turn.turn_id);
    this.lastReply = turn.turn_id;
    const cards = turn.actions.flatMap((action) => {
      const known = this.cards.get(action.id);
      if (known) known.show(action);
      else this.cards.set(action.id, new Card(action, () => this.catchUp().catch(this.page.report)));
      return known && !known.open ? [] : this.cards.get(action.id).element; // one that is asked again moves down
    });
    if (turn.reply) this.add(reply(turn, cards, { ...this.page, changed: () => this.save() }));
  }

  retireChoices() {
    this.element.querySelectorAll(".choice").forEach((choice) => (choice.disabled = true));
  }

  add(...elements) {
    this.activeAt = Date.now();
    this.page.follow(() => this.element.append(...elements));
  }
}
