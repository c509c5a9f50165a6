// <script src="https://support.example.com/embed.js" data-token="JWT" defer></script>
// The chat runs in a frame. Styles are set as properties, which a site's own Content-Security-Policy allows.
(() => {
  const script = document.currentScript;
  const page = new URL("./?embedded", script.src);
  const language = script.dataset.language || document.documentElement.lang || navigator.language;
  const labels = LABELS; // filled in by the server, since a site's own policy may forbid fetching them
  const label = labels[language.toLowerCase()] ?? labels[language.toLowerCase().split(/[-_]/)[0]] ?? labels.en;
  page.searchParams.set("language", language);

  const floating = "position:fixed;z-index:2147483000;right:16px;border:0;margin:0;box-shadow:0 6px 32px #0004;";
  const button = Object.assign(document.createElement("button"), { type: "button", ariaLabel: label });
  button.style.cssText = `${floating}bottom:16px;width:56px;height:56px;padding:15px;border-radius:50%;background:#3d56d6;cursor:pointer`;
  const drawing = button.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  drawing.setAttribute("viewBox", "0 0 24 24");
  drawing.style.cssText = "display:block;fill:none;stroke:#fff;stroke-width:2;stroke-linecap:round;stroke-linejoin:round";
  const outline = drawing.appendChild(document.createElementNS(drawing.namespaceURI, "path"));
  const frame = Object.assign(document.createElement("iframe"), { title: label });
  frame.style.cssText = `${floating}bottom:84px;width:min(400px,100vw - 32px);height:min(660px,100dvh - 100px);border-radius:16px`;

  let open = false;
  function show(wanted) {
    open = wanted;
    button.ariaExpanded = open;
    frame.style.display = open ? "block" : "none";
    outline.setAttribute("d", open ? "m6 9 6 6 6-6" : "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z");
    if (open && !frame.src) button.after(Object.assign(frame, { src: page.href }));
    if (open) frame.focus();
  }

  // By message, so that the token is in no URL.
  const signIn = () => frame.contentWindow?.postMessage({ token: script.dataset.token || null }, page.origin);
  new MutationObserver(signIn).observe(script, { attributeFilter: ["data-token"] });
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== page.origin) return;
    if (data === "ready") signIn();
    if (data === "expired") script.dispatchEvent(new Event("tokenexpired"));
    if (data === "close") {
      show(false);
      button.focus();
    }
  });

  button.addEventListener("click", () => show(!open));
  show(false);
  if (document.body) document.body.append(button);
  else addEventListener("DOMContentLoaded", () => document.body.append(button));
})();
