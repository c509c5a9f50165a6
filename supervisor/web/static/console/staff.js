// What the frame tells every view.
import { createContext, useContext } from "../shared/ui.js";

/**
 * @typedef {object} Staff
 * @property {string} user
 * @property {string} workspace
 * @property {string[]} roles
 * @property {(role: string) => boolean} may
 * @property {Record<string, any>} counts The answer of `admin/queues`; empty until it has come.
 * @property {() => Promise<void>} recount
 */

export const StaffContext = createContext(/** @type {Staff} */ (null));

export const useStaff = () => useContext(StaffContext);
