import { get } from "../shared/api.js";
import { LanguageButton, ThemeButton } from "../shared/appearance.js";
import { Button, ErrorLine, Field, Form } from "../shared/controls.js";
import { hasDrafts } from "../shared/drafts.js";
import { Logo } from "../shared/icons.js";
import { t } from "../shared/language.js";
import { useLoad } from "../shared/loading.js";
import { html, useLayoutEffect, useRef, useState } from "../shared/ui.js";
import { goToProvider } from "./provider.js";

function TokenForm({ onToken, onProblem }) {
  const [pasted, setPasted] = useState("");
  function submit() {
    const token = pasted.replace(/^\s*bearer\s/i, "").replace(/\s/g, ""); // a terminal wraps long lines
    if (/^[\w-]+\.[\w-]+\.[\w-]+$/.test(token)) onToken(token);
    else onProblem(t("notAToken"));
  }
  return html`
    <${Form} class="stack" onSubmit=${submit}>
      <p class="muted">${t("tokenHint")}</p>
      <code class="name">supervisor token --user NAME --role admin</code>
      <${Field} label=${t("token")} type="password" required autocomplete="off" value=${pasted} onValue=${setPasted} />
      <button class="primary">${t("signIn")}</button>
    <//>`;
}

export function SignIn({ problem, onToken, onProblem }) {
  const ways = useLoad(() => get("../console/login"));
  const card = useRef(null);
  // The provider's button gets no focus: someone whose token just expired may still be typing.
  useLayoutEffect(() => card.current.querySelector("input")?.focus(), [ways.data]);
  const byToken = html`<${TokenForm} onToken=${onToken} onProblem=${onProblem} />`;
  const byProvider = html`
    <${Button} class="primary" onClick=${() => goToProvider().catch(onProblem)}>${t("withProvider")}<//>
    <details><summary>${t("withToken")}</summary>${byToken}</details>`;
  return html`
    <main class="sign-in">
      <div class="card stack" ref=${card}>
        <${Logo} />
        <h1>${t("console")}</h1>
        <${ErrorLine} problem=${problem ?? ways.problem} />
        ${hasDrafts() && html`<p>${t("draftsKept")}</p>`}
        ${ways.data && (ways.data.provider ? byProvider : byToken)}
      </div>
      <div class="line"><${LanguageButton} /><${ThemeButton} /></div>
    </main>`;
}
