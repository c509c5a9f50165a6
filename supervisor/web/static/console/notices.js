// What every member of staff must know, above whichever view is open.
import { button, fill, h } from "../shared/dom.js";
import { moment, t } from "../shared/language.js";
import { thisBrowser } from "../shared/storage.js";

const SEEN = "seen-loss";
const LOSS_SHOWN_DAYS = 7;

export const notices = h(".notices", { role: "status" });

export function showNotices({ forgotten, store_lost_at: lostAt }) {
  const lost = lostAt && lostAt !== thisBrowser.get(SEEN) && Date.now() - new Date(lostAt) < LOSS_SHOWN_DAYS * 86_400_000;
  const state = JSON.stringify([forgotten, lost && lostAt, t("dismissNotice")]);
  if (notices.dataset.state === state) return; // else a screen reader would say it again at each poll
  notices.dataset.state = state;
  const dismiss = () => {
    thisBrowser.set(SEEN, lostAt);
    showNotices({ forgotten, store_lost_at: lostAt });
  };
  fill(notices,
    forgotten > 0 && h("p.problem", t("ledgerBehind", { count: forgotten }), " ", h("a", { href: "#workspace" }, t("workspace"))),
    lost && h("p.problem.spread",
      h("span", t("storeLost", { when: moment(lostAt, { dateStyle: "medium", timeStyle: "short" }) })),
      button(".quiet", dismiss, t("dismissNotice")),
    ),
  );
}
