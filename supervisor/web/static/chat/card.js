// A proposed action, with its buttons.
import { get, post } from "../shared/api.js";
import { button, fill, h } from "../shared/dom.js";
import { moment, t } from "../shared/language.js";
import { badge } from "../shared/parts.js";

export class Card {
  element = h(".card.action.stack", { role: "group", tabindex: -1 });

  constructor(action, onDecided) {
    this.onDecided = onDecided;
    this.show(action);
  }

  get open() {
    return ["pending", "running", "settling", "unknown"].includes(this.action.status);
  }

  show(action, problem) {
    this.action = action;
    const pending = action.status === "pending";
    const theirs = action.approver === "customer";
    const soon = new Date(action.expires_at) - Date.now() < 12 * 3600_000;
    const until = moment(action.expires_at, soon ? { timeStyle: "short" } : { month: "short", day: "numeric" });
    this.element.ariaLabel = action.summary;
    fill(this.element,
      h(".spread",
        badge("action", action.status, pending ? t(`waitsFor.${action.approver}`) : undefined),
        pending && h("span.muted", t("expires", { when: until })),
      ),
      h("strong", action.summary),
      pending && theirs && action.needs_staff && h("p.muted", t("thenStaff")),
      problem && h("p.problem", { role: "alert" }, problem),
      pending && h(".line",
        theirs && button(".primary", () => this.decide("confirm", { token: action.token }), t("confirm")),
        button("", () => this.decide("reject"), t(theirs ? "decline" : "withdraw")),
      ),
    );
  }

  async refresh() {
    const action = await get(`actions/${this.action.id}`);
    if (JSON.stringify(action) !== JSON.stringify(this.action)) this.show(action);
  }

  async decide(verb, body) {
    const before = this.action;
    this.element.focus();
    this.element.querySelectorAll("button").forEach((control) => (control.disabled = true));
    try {
      this.show(await post(`actions/${before.id}/${verb}`, body));
    } catch (problem) {
      // Where it has expired, or gone to staff, the card itself says so.
      const now = await get(`actions/${before.id}`).catch(() => before);
      this.show(now, now.status === before.status && now.approver === before.approver && problem.message);
    }
    this.onDecided();
  }
}
