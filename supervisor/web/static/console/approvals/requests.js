// The routes for actions. Each answer has its captions and amounts in the console's language.
import { get, post } from "../../shared/api.js";
import { language } from "../../shared/language.js";

export const listActions = (query) => get("admin/actions", { ...query, language });

/** One that is gone has the status `erased`. */
export const readAction = (id) =>
  get(`admin/actions/${id}`, { language }).catch((problem) => {
    if (problem.status !== 404) throw problem;
    return { id, status: "erased" };
  });

export const decideAction = (id, verb, body) =>
  post(`admin/actions/${id}/${verb}?${new URLSearchParams({ language })}`, body);
