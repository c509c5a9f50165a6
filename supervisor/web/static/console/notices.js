// What every member of staff must know, above whichever view is open.
import { Button } from "../shared/controls.js";
import { moment, t } from "../shared/language.js";
import { thisBrowser } from "../shared/storage.js";
import { html, useState } from "../shared/ui.js";
import { useStaff } from "./staff.js";

const SEEN = "seen-loss";
const LOSS_SHOWN_DAYS = 7;

function StoreLost({ at }) {
  const [seen, setSeen] = useState(thisBrowser.get(SEEN));
  if (at === seen || Date.now() - Date.parse(at) > LOSS_SHOWN_DAYS * 86_400_000) return null;
  function dismiss() {
    thisBrowser.set(SEEN, at);
    setSeen(at);
  }
  return html`
    <p class="problem spread">
      <span>${t("storeLost", { when: moment(at) })}</span>
      <${Button} class="quiet" onClick=${dismiss}>${t("dismissNotice")}<//>
    </p>`;
}

const LedgerBehind = ({ count }) =>
  html`<p class="problem">${t("ledgerBehind", { count })} <a href="#workspace">${t("workspace")}</a></p>`;

const Undelivered = ({ count }) =>
  html`<p class="problem">${t("notDelivered", { count })} <a href="#undelivered">${t("undelivered")}</a></p>`;

/** `problem` is why the counts cannot be read. */
export function Notices({ problem }) {
  const staff = useStaff();
  const { forgotten, undelivered, store_lost_at: lostAt } = staff.counts;
  return html`
    <div class="notices" role="status">
      ${problem && html`<p class="problem">${problem.message} ${t("outOfDate")}</p>`}
      ${forgotten > 0 && html`<${LedgerBehind} count=${forgotten} />`}
      ${undelivered > 0 && staff.may("support") && html`<${Undelivered} count=${undelivered} />`}
      ${lostAt && html`<${StoreLost} at=${lostAt} />`}
    </div>`;
}
