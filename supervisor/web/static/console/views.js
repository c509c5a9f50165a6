// The console's views, in the order of its menu. An address is #view, then its tab if it has tabs, then the chosen item.
import { approvals } from "./approvals/view.js";
import { conversations } from "./conversations.js";
import { gaps } from "./gaps.js";
import { jobs } from "./jobs.js";
import { overview } from "./overview.js";
import { review } from "./review/view.js";
import { tickets } from "./tickets/tickets.js";
import { undelivered } from "./undelivered.js";
import { workspace } from "./workspace.js";

/**
 * @typedef {object} ViewEntry
 * @property {Function} Page The component. It is given `tab` and `id`.
 * @property {string} [role] Who may open it. With none, all staff.
 * @property {string[]} [tabs]
 * @property {(counts: Record<string, any>) => number} [count] For the menu; by default the count of its name.
 * @property {boolean} [unlisted] It is not in the menu.
 * @property {boolean} [urgent] Whether its count is part of the window's title.
 */

/** @type {Record<string, ViewEntry>} */
export const VIEWS = { approvals, tickets, conversations, review, gaps, jobs, overview, workspace, undelivered };
