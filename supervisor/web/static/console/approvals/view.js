// The approvers' view: a queue for each state of an open action, and the history.
import { get } from "../../shared/api.js";
import { useLoad } from "../../shared/loading.js";
import { html } from "../../shared/ui.js";
import { View } from "../layout.js";
import { History } from "./history.js";
import { QUEUES, Queue } from "./queue.js";

const TABS = [...Object.keys(QUEUES), "history"];

function Approvals({ tab, id }) {
  const { data } = useLoad(() => get("admin/actions/counts"), [], ["action"]);
  const counts = data && { ...data, running: data.running + data.settling };
  return html`
    <${View} name="approvals" tabs=${TABS} tab=${tab} counts=${counts}>
      ${tab === "history" ? html`<${History} id=${id} />` : html`<${Queue} key=${tab} name=${tab} />`}
    <//>`;
}

export const approvals = {
  role: "approver",
  tabs: TABS,
  Page: Approvals,
  urgent: true,
  count: (counts) => counts.approvals + counts.unknown,
};
