import { useLayoutEffect, useRef } from "../shared/ui.js";

const NEAR_THE_END = 120;

/** Keeps the newest message in view, unless the reader has scrolled back. A change of `cue` goes there anyway. */
export function useEndInView(cue) {
  const scroller = useRef(/** @type {HTMLElement} */ (null));
  const isAtEnd = useRef(true);
  function follow() {
    if (isAtEnd.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }
  useLayoutEffect(() => {
    const element = scroller.current;
    element.addEventListener("scroll", () => {
      isAtEnd.current = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_THE_END;
    });
    const reveal = ({ target }) => target.open && target.scrollIntoView({ block: "nearest" });
    element.addEventListener("toggle", reveal, true);
    const resizes = new ResizeObserver(follow); // a phone's keyboard, or the frame opening
    resizes.observe(element);
    return () => resizes.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (cue) isAtEnd.current = true;
  }, [cue]);
  useLayoutEffect(follow);
  return scroller;
}
