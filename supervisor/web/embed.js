// <script src="https://support.example.com/embed.js" data-token="JWT" defer></script>
// The chat runs in a frame. Styles are set as properties, which a site's own Content-Security-Policy allows.
(() => {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const page = new URL("./?embedded", script.src);
  const prefix = `supervisor-chat ${page.origin}${page.pathname} `;
  const language = (script.dataset.language || document.documentElement.lang || navigator.language).toLowerCase();
  // @ts-expect-error: the server fills it in, since a site's own policy may forbid fetching
  const labels = LABELS;
  const label = labels[language] ?? labels[language.split(/[-_]/)[0]] ?? labels.en;
  page.searchParams.set("language", language);

  // A browser may refuse storage to the frame, so the site keeps what the chat has to remember.
  const AREAS = /** @type {const} */ (["sessionStorage", "localStorage"]);
  const inMemory = { sessionStorage: {}, localStorage: {} };
  /** @param {(typeof AREAS)[number]} area */
  function kept(area) {
    try {
      const own = Object.entries(window[area]).filter(([key]) => key.startsWith(prefix));
      return { ...Object.fromEntries(own.map(([key, text]) => [key.slice(prefix.length), text])), ...inMemory[area] };
    } catch {
      return inMemory[area];
    }
  }
  /** @param {(typeof AREAS)[number]} area */
  function keep(area, key, text) {
    try {
      if (text === "null") window[area].removeItem(prefix + key);
      else window[area].setItem(prefix + key, text);
      delete inMemory[area][key];
    } catch {
      inMemory[area][key] = text;
    }
  }

  const floating =
    "position:fixed;z-index:2147483000;border:0;margin:0;box-sizing:border-box;box-shadow:0 6px 32px #0004";
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.style.cssText = `${floating};right:16px;bottom:16px;width:56px;height:56px;padding:15px;border-radius:50%;
    background:#3d56d6;cursor:pointer;overflow:visible`;
  const drawing = button.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  drawing.setAttribute("viewBox", "0 0 24 24");
  drawing.style.cssText =
    "display:block;fill:none;stroke:#fff;stroke-width:2;stroke-linecap:round;stroke-linejoin:round";
  const outline = drawing.appendChild(document.createElementNS(drawing.namespaceURI, "path"));
  const BUBBLE = "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z";
  const mark = button.appendChild(document.createElement("span"));
  mark.style.cssText = `position:absolute;top:-4px;right:-4px;box-sizing:border-box;min-width:22px;padding:0 6px;
    border-radius:11px;background:#c5221f;color:#fff;font:700 12px/22px system-ui,sans-serif;text-align:center`;
  const frame = Object.assign(document.createElement("iframe"), { title: label });
  const phone = matchMedia("(max-width: 480px), (max-height: 480px)");
  const WHOLE_SCREEN = "top:0;left:0;width:100%;height:100%";
  const CORNER = "right:16px;bottom:84px;width:400px;height:min(660px,100dvh - 100px);border-radius:16px";

  let open = kept("sessionStorage").open === "true";
  let unread = { count: 0, words: "" };

  function draw() {
    button.ariaExpanded = String(open);
    button.ariaLabel = unread.count ? `${label}, ${unread.words}` : label;
    button.style.display = open && phone.matches ? "none" : "block";
    outline.setAttribute("d", open ? "m6 9 6 6 6-6" : BUBBLE);
    mark.textContent = unread.count > 99 ? "99+" : String(unread.count || "");
    mark.style.display = unread.count && !open ? "block" : "none";
    frame.style.cssText = `${floating};${phone.matches ? WHOLE_SCREEN : CORNER};display:${open ? "block" : "none"}`;
    // Unopened, the chat loads only for someone whom an answer could reach.
    const isNeeded = open || kept("localStorage")["supervisor:has-conversations"];
    if (isNeeded && !frame.src && button.isConnected) button.after(Object.assign(frame, { src: page.href }));
  }

  // By message, so that the token is in no URL.
  function tell(more = {}) {
    if (isReady) frame.contentWindow?.postMessage({ token: script.dataset.token || null, open, ...more }, page.origin);
  }
  let isReady = false;

  function show(wanted) {
    open = wanted;
    keep("sessionStorage", "open", JSON.stringify(open || null));
    draw();
    tell();
    (open ? frame : button).focus();
  }

  /** Another tab has changed what is kept. */
  function catchUp() {
    draw();
    tell({ localStorage: kept("localStorage") });
  }

  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== page.origin) return;
    if (data.say === "ready") {
      isReady = true;
      tell(Object.fromEntries(AREAS.map((area) => [area, kept(area)])));
    }
    if (data.say === "keep" && AREAS.includes(data.area)) keep(data.area, data.key, data.text);
    if (data.say === "expired") script.dispatchEvent(new Event("tokenexpired"));
    if (data.say === "close") show(false);
    if (data.say === "unread") {
      unread = data;
      draw();
    }
  });
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(prefix)) && catchUp());
  // A page that Back takes from the browser's cache holds an old chat, which may be someone else's by now.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    frame.remove();
    frame.removeAttribute("src");
    [isReady, open, unread] = [false, kept("sessionStorage").open === "true", { count: 0, words: "" }];
    draw();
  });
  new MutationObserver(() => tell()).observe(script, { attributeFilter: ["data-token"] });
  phone.addEventListener("change", draw);
  button.addEventListener("click", () => show(!open));

  function start() {
    document.body.append(button);
    draw();
  }
  if (document.body) start();
  else addEventListener("DOMContentLoaded", start);
})();
