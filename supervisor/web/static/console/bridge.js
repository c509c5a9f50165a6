// Runs a view that builds its elements by hand inside the frame.
import { poll } from "../shared/api.js";
import { html, useEffect, useRef, useState } from "../shared/ui.js";
import { useShortcuts } from "./keyboard.js";
import { banner, reporting } from "./parts.js";
import { useStaff } from "./staff.js";

let refresh = null;
poll(
  () => refresh?.(),
  () => 5,
);

export function Bridge({ view, tab, id }) {
  const staff = useStaff();
  const place = useRef(null);
  const [shown, setShown] = useState(null);
  useEffect(() => {
    reporting(async () => {
      const opened = await view.open(tab, { profile: staff, recount: staff.recount });
      place.current?.replaceChildren(opened.element, banner);
      setShown(opened);
    })();
  }, []);
  useEffect(() => {
    refresh = () => Promise.all([staff.recount(), shown?.refresh?.(true)]).catch(() => {});
    reporting(() => shown?.select?.(id))();
    return () => {
      refresh = null;
    };
  }, [shown, id]);
  useShortcuts((code) => shown?.onKey?.(code));
  return html`<div style="display: contents" ref=${place} />`;
}
