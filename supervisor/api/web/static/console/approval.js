// One action that waits for staff. Once decided it stays in its place, so that no other slides under the pointer.
import { get, post } from "../shared/api.js";
import { button, fill, form, h } from "../shared/dom.js";
import { money, relative, t } from "../shared/language.js";
import { badge, facts, shown, when } from "../shared/parts.js";
import { conversationLink, nameOf } from "./parts.js";

const listed = (row) => facts(Object.entries(row).map(([name, value]) => [name, shown(value)]));

export const evidence = (action) =>
  h(".evidence",
    h("section.stack",
      action.request && h("", h("h3", t("theirWords")), h("blockquote", { dir: "auto" }, action.request)),
      Object.keys(action.arguments).length > 0 && h("", h("h3", t("arguments")), listed(action.arguments)),
    ),
    action.preview.length > 0 && h("section", h("h3", t("preview")), h(".stack.rows", action.preview.map(listed))),
  );

export class Approval {
  controls = h(".controls");
  problem = h("p.problem", { role: "alert" });

  constructor(action, profile, onDecided) {
    Object.assign(this, { profile, onDecided, path: `admin/actions/${action.id}` });
    this.element = h("article.card.stack.approval", { tabindex: -1, "aria-label": action.summary },
      h(".spread",
        h("",
          h("h2", action.summary),
          h("p.muted.dotted",
            h("span", t("user"), " ", nameOf(action.user)),
            h("code", action.tool),
            when(action.created_at),
            action.status === "pending" && h("span", t("expires", { when: relative(action.expires_at) })),
            conversationLink(profile, action.conversation_id),
          ),
        ),
        action.amount && h("strong.amount", money(action.amount, action.currency)),
      ),
      evidence(action),
      this.controls,
      this.problem,
    );
    this.show(action);
  }

  show(action) {
    this.action = action;
    if (this.controls.contains(document.activeElement)) this.element.focus();
    if (action.status === "pending") return this.offerDecision();
    if (action.status === "unknown") return this.offerResolution();
    fill(this.controls, h(".line", { role: "status" },
      badge("action", action.status),
      action.decided_by && h("strong", t("decidedBy", { user: action.decided_by })),
      h("span.muted", action.result?.message),
    ));
  }

  offerDecision() {
    fill(this.controls, h(".line",
      button(".primary.approve", () => this.decide("confirm"), t("approve")),
      button(".danger.reject", () => this.askReason(), t("reject")),
    ));
  }

  askReason() {
    const leave = () => this.show(this.action);
    const reason = reasonBox({ required: true, onkeydown: (event) => event.key === "Escape" && leave() });
    const reject = () => this.decide("reject", { reason: reason.value });
    fill(this.controls, form(".line", reject, reason, h("button.danger", t("reject")), button(".quiet", leave, t("cancel"))));
    reason.focus();
  }

  offerResolution() {
    const [reason, record] = [reasonBox(), h("input", { type: "checkbox", checked: true })];
    const answer = h("input", { "aria-label": t("theirAnswer"), placeholder: t("theirAnswer") });
    const resolve = (status) => {
      try {
        this.decide("resolve", { status, reason: reason.value, record: record.checked, result: JSON.parse(answer.value.trim() || "{}") });
      } catch {
        fill(this.problem, t("notJson"));
      }
    };
    fill(this.controls, h(".stack",
      h("p.muted", badge("action", "unknown"), " ", t("unknownHint")),
      h("details", h("summary.muted", t("afterwards")), h(".line", h("label", record, " ", t("runThen")), answer)),
      h(".line", reason, button("", () => resolve("succeeded"), t("happened")), button("", () => resolve("failed"), t("didNotHappen"))),
    ));
  }

  async refresh() {
    const action = await get(this.path);
    if (action.status !== this.action.status) this.show(action);
  }

  async decide(verb, body) {
    const [before, buttons] = [this.action, this.controls.querySelectorAll("button")];
    this.element.focus();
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
    this.onDecided();
  }
}

const reasonBox = (more) => h("input", { maxlength: 2000, "aria-label": t("reason"), placeholder: t("reason"), ...more });
