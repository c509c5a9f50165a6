// One action that waits for staff. Once decided it stays in its place, so that no other slides under the pointer.
import { get, post } from "../shared/api.js";
import { button, fill, h } from "../shared/dom.js";
import { money, relative, t } from "../shared/language.js";
import { badge, facts, shown, when } from "../shared/parts.js";
import { dropDraft, keepDraft } from "./drafts.js";
import { CHORD, composing, isChord, TEXT_BOX } from "./keyboard.js";
import { conversationLink, nameOf } from "./parts.js";

const REASON_LENGTH = 2000;

const listed = (row) => facts(Object.entries(row).map(([name, value]) => [name, shown(value)]));

export const evidence = (action) =>
  h(".evidence",
    h("section.stack",
      action.request && h("", h("h3", t("theirWords")), h("blockquote", { dir: "auto" }, action.request)),
      Object.keys(action.arguments).length > 0 && h("", h("h3", t("arguments")), listed(action.arguments)),
    ),
    action.preview.length > 0 && h("section", h("h3", t("preview")), h(".stack.rows", action.preview.map(listed))),
  );

/** `earlier` is missing where it has expired or could not be read. The warning stands without it. */
const repeatNotice = (earlier) =>
  h("section.repeat",
    h("strong", t("repeat")),
    earlier && h("p.muted.dotted", h("span", earlier.summary), h("span", t("decidedBy", { user: earlier.decided_by })), when(earlier.decided_at)),
    earlier && h("p", { dir: "auto" }, earlier.staff_reason ? t("earlierReason", { reason: earlier.staff_reason }) : t("noEarlierReason")),
  );

export class Approval {
  outcome = h(".line.outcome", { role: "status" });
  offer = h(".offer");
  controls = h(".controls", this.outcome, this.offer);
  problem = h("p.problem", { role: "alert" });

  constructor(action, earlier, profile, onDecided) {
    Object.assign(this, { profile, onDecided, path: `admin/actions/${action.id}` });
    this.element = h("article.card.stack.approval", { tabindex: -1, "aria-label": action.summary },
      h(".spread",
        h("",
          h("h2", action.summary),
          h("p.muted.dotted",
            h("span", t(action.user.startsWith("job:") ? "job" : "user"), " ", nameOf(action.user).replace(/^job:/, "")),
            h("code", action.tool),
            when(action.created_at),
            action.status === "pending" && h("span", t("expires", { when: relative(action.expires_at) })),
            conversationLink(profile, action.conversation_id),
          ),
        ),
        action.amount && h("strong.amount", money(action.amount, action.currency)),
      ),
      action.repeat_of && repeatNotice(earlier),
      evidence(action),
      this.controls,
      this.problem,
    );
    this.show(action);
  }

  show(action) {
    this.action = action;
    const writing = this.withdrawOffer(this.deciding && action.decided_by === this.profile.user);
    if (!writing && action.status === "pending") return this.offerDecision();
    if (!writing && action.status === "unknown") return this.offerResolution();
    fill(this.outcome,
      badge("action", action.status),
      action.decided_by && h("strong", t("decidedBy", { user: action.decided_by })),
      h("span.muted", action.result?.message),
    );
  }

  /** Whether a box stays. One that is in use is not even moved, which would cost its focus and a half-typed syllable. */
  withdrawOffer(sent) {
    const boxes = [...this.offer.querySelectorAll(TEXT_BOX)];
    const writing = !sent && boxes.some((box) => box.value || box === document.activeElement);
    const going = writing ? [...this.offer.querySelectorAll("button, label, p")] : [...this.offer.children];
    if (going.some((part) => part.contains(document.activeElement))) this.element.focus();
    going.forEach((part) => part.remove());
    boxes.forEach(dropDraft);
    fill(this.outcome);
    fill(this.problem, writing && t("notSent"));
    return writing;
  }

  showErased() {
    this.action = { id: this.action.id, status: "erased" };
    this.withdrawOffer();
    this.element.querySelectorAll(".spread, .repeat, .evidence").forEach((part) => part.remove());
    this.element.ariaLabel = t("erased");
    fill(this.outcome, h("span.muted", t("erased")));
  }

  box(name, more) {
    const box = h("input", { "aria-label": t(name), placeholder: t(name), ...more });
    return keepDraft(box, this.profile, `${this.action.id} ${this.action.status} ${name}`);
  }

  offerDecision() {
    fill(this.offer, h(".line",
      button(".primary.approve", () => this.decide("confirm"), t("approve")),
      button(".danger.reject", () => this.askReason(), t("reject")),
    ));
  }

  /** Not a form: prose can open this box by its R, and its Enter must not send it. */
  askReason() {
    const waiting = () => this.action.status === "pending";
    const leave = () => {
      this.element.focus();
      if (waiting()) this.offerDecision();
    };
    const reject = () => waiting() && reason.reportValidity() && this.decide("reject", { reason: reason.value });
    const onkeydown = (event) => {
      if (isChord(event)) reject();
      else if (event.key === "Escape" && !composing(event)) leave();
    };
    const reason = this.box("reason", { maxlength: REASON_LENGTH, required: true, "aria-description": t("rejectKeys", { chord: CHORD }), onkeydown });
    fill(this.offer,
      h(".line", reason, button(".danger", reject, t("reject")), button(".quiet", leave, t("cancel"))),
      h("p.muted.keys", t("rejectKeys", { chord: CHORD })),
    );
    reason.focus();
  }

  offerResolution() {
    const [reason, record] = [this.box("reason", { maxlength: REASON_LENGTH }), h("input", { type: "checkbox", checked: true })];
    const answer = this.box("theirAnswer");
    const resolve = (status) => {
      try {
        this.decide("resolve", { status, reason: reason.value, record: record.checked, result: JSON.parse(answer.value.trim() || "{}") });
      } catch {
        fill(this.problem, t("notJson"));
      }
    };
    fill(this.offer, h(".stack",
      h("p.muted", badge("action", "unknown"), " ", t("unknownHint")),
      h("details", h("summary.muted", t("afterwards")), h(".line", h("label", record, " ", t("runThen")), answer)),
      h(".line", reason, button("", () => resolve("succeeded"), t("happened")), button("", () => resolve("failed"), t("didNotHappen"))),
    ));
  }

  async refresh() {
    try {
      const action = await get(this.path);
      if (action.status !== this.action.status) this.show(action);
    } catch (problem) {
      if (problem.status !== 404) throw problem;
      this.showErased();
    }
  }

  async decide(verb, body) {
    if (this.deciding) return;
    this.deciding = true;
    const [before, buttons] = [this.action, this.offer.querySelectorAll("button")];
    if (!document.activeElement.matches(TEXT_BOX)) this.element.focus();
    fill(this.problem);
    buttons.forEach((control) => (control.disabled = true));
    try {
      this.show(await post(`${this.path}/${verb}`, body));
    } catch (problem) {
      await this.refresh().catch(() => {});
      if (this.action === before) fill(this.problem, problem.message);
    }
    const decider = this.action.decided_by;
    if (this.action !== before && decider && decider !== this.profile.user) fill(this.problem, t("tooLate"));
    buttons.forEach((control) => (control.disabled = false));
    this.deciding = false;
    this.onDecided();
  }
}
