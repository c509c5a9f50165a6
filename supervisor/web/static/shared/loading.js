// Reading from the server and writing to it, as hooks.
import { useChanges } from "./changes.js";
import { Button, ErrorLine } from "./controls.js";
import { t } from "./language.js";
import { html, useLayoutEffect, useMemo, useRef, useState } from "./ui.js";

const GAP_MS = 1500; // between reads that changes ask for: a busy desk must not use up its rate limit
const RETRY_MS = 5000;

/** One read at a time, so that an older answer never replaces a newer one. */
class Reader {
  /** @type {any} */
  data;
  /** @type {any} */
  problem = null;
  #queue = Promise.resolve();
  #edits = 0;
  #timer;
  #lastChange = 0;
  #stopped = false;

  constructor(read, redraw) {
    this.read = read;
    this.redraw = redraw;
  }

  reload = () => {
    this.#queue = this.#queue.then(() => this.#load());
    return this.#queue;
  };

  set = (next) => {
    this.#edits++;
    this.data = typeof next === "function" ? next(this.data) : next;
    this.redraw();
  };

  changed() {
    this.#later(Math.max(0, this.#lastChange + GAP_MS - Date.now()));
  }

  stop() {
    this.#stopped = true;
  }

  #later(wait) {
    this.#timer ??= setTimeout(async () => {
      await this.#queue;
      [this.#timer, this.#lastChange] = [null, Date.now()];
      this.reload();
    }, wait);
  }

  async #load() {
    if (this.#stopped) return;
    const edits = this.#edits;
    try {
      const data = await this.read(this.data);
      if (edits !== this.#edits) return this.#load();
      [this.data, this.problem] = [data, null];
    } catch (problem) {
      this.problem = problem;
      if ([0, 429].includes(problem.status) || problem.status >= 500) this.#later(RETRY_MS);
    }
    this.redraw();
  }
}

/**
 * Reads now, afresh when `inputs` change, and again when something `watched` changes (see `useChanges`).
 * `data` is undefined until the first answer, and stays through a failure. One that may pass is tried again.
 * @param {(before: any) => Promise<any>} read
 * @param {unknown[]} [inputs]
 * @param {string[]} [watched]
 */
export function useLoad(read, inputs = [], watched = []) {
  const [, setDrawn] = useState({});
  const reader = useMemo(() => new Reader(read, () => setDrawn({})), inputs);
  reader.read = read;
  useLayoutEffect(() => {
    reader.reload();
    return () => reader.stop();
  }, [reader]);
  useChanges(watched, () => reader.changed());
  return { data: reader.data, problem: reader.problem, reload: reader.reload, set: reader.set };
}

/**
 * `useLoad` for a listing of `{ items, next }`. A change reads again as many pages as are shown.
 * @param {(cursor?: string) => Promise<{ items: any[], next?: string }>} readPage
 * @param {unknown[]} [inputs]
 * @param {string[]} [watched]
 */
export function usePages(readPage, inputs = [], watched = []) {
  async function readAll(before) {
    const pages = [await readPage()];
    while (pages.length < before?.length && pages.at(-1).next) pages.push(await readPage(pages.at(-1).next));
    return pages;
  }
  const { data: pages, problem, reload, set } = useLoad(readAll, inputs, watched);
  const next = pages?.at(-1).next;
  async function more() {
    const page = await readPage(next);
    set((now) => (now.at(-1).next === next ? [...now, page] : now));
  }
  return { items: pages?.flatMap((page) => page.items), pages, next, problem, reload, more };
}

/** `run(work)` does nothing while earlier work runs, and keeps a failure in `problem`. It says whether all went well. */
export function useSubmit() {
  const [state, setState] = useState({ busy: false, problem: null });
  const running = useRef(false);
  /** @param {() => unknown} work */
  async function run(work) {
    if (running.current) return false;
    running.current = true;
    setState({ busy: true, problem: null });
    let problem = null;
    try {
      await work();
    } catch (failure) {
      problem = failure;
    }
    running.current = false;
    setState({ busy: false, problem });
    return !problem;
  }
  return { ...state, run };
}

/** Stands where the data of `useLoad` or `usePages` will be: a wait, or why it cannot be read. */
export function Progress({ of: { data, items, problem, reload } }) {
  if (problem) return html`<${ErrorLine} problem=${problem} onRetry=${reload} />`;
  return (data ?? items) === undefined && html`<p class="loading muted">${t("loading")}</p>`;
}

/** The foot of a listing from `usePages`. The children are shown when it is empty. */
export function More({ of: listing, children }) {
  const { run, problem } = useSubmit();
  return html`
    <div class="foot">
      <${Progress} of=${listing} />
      ${listing.items?.length === 0 && children}
      ${problem && html`<${ErrorLine} problem=${problem} />`}
      ${listing.next && html`<${Button} onClick=${() => run(listing.more)}>${t("more")}<//>`}
    </div>`;
}
