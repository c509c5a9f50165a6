import { get } from "../../shared/api.js";
import { Progress, useLoad } from "../../shared/loading.js";
import { html } from "../../shared/ui.js";
import { View } from "../layout.js";
import { useStaff } from "../staff.js";
import { Examples } from "./examples.js";
import { Offers } from "./offers.js";
import { Retraining } from "./retraining.js";
import { Unsure } from "./unsure.js";

const LISTS = { waiting: Unsure, offered: Offers, labelled: Examples };
const TABS = Object.keys(LISTS);

export const review = { role: "support", tabs: TABS, Page: Review };

function Review({ tab }) {
  const { counts, recount } = useStaff();
  const workspace = useLoad(() => get("admin/workspace"));
  const learning = useLoad(() => get("admin/learning"), [], ["action"]);
  const last = learning.data?.retraining;
  // A retraining empties the queues of what is now served, so the lists are read anew once it has ended.
  const router = last && !["measuring", "reloading"].includes(last.status) ? last.id : "";
  const changed = () => Promise.all([learning.reload(), recount()]);
  return html`
    <${View} name="review" tabs=${TABS} tab=${tab} counts=${{ waiting: counts.review, offered: learning.data?.offers }}>
      <${Progress} of=${workspace.data ? learning : workspace} />
      ${learning.data && html`<${Retraining} ...${learning.data} onChange=${changed} />`}
      ${workspace.data && learning.data && html`<${LISTS[tab]} key=${tab} router=${router} agents=${workspace.data.agents} onChange=${changed} />`}
    <//>`;
}
