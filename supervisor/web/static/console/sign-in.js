import { LanguageButton, ThemeButton } from "../shared/appearance.js";
import { ErrorLine, Field, Form } from "../shared/controls.js";
import { Logo } from "../shared/icons.js";
import { t } from "../shared/language.js";
import { html, useLayoutEffect, useState } from "../shared/ui.js";

export function SignIn({ problem, onToken, onProblem }) {
  const [pasted, setPasted] = useState("");
  useLayoutEffect(() => document.querySelector("input").focus(), []);
  function submit() {
    const token = pasted.replace(/^\s*bearer\s/i, "").replace(/\s/g, ""); // a terminal wraps long lines
    if (/^[\w-]+\.[\w-]+\.[\w-]+$/.test(token)) onToken(token);
    else onProblem(t("notAToken"));
  }
  return html`
    <main class="sign-in">
      <${Form} class="card stack" onSubmit=${submit}>
        <${Logo} />
        <h1>${t("console")}</h1>
        <p class="muted">${t("tokenHint")}</p>
        <code class="name">supervisor token --user NAME --role admin</code>
        <${Field} label=${t("token")} type="password" required autocomplete="off" value=${pasted} onValue=${setPasted} />
        <${ErrorLine} problem=${problem} />
        <button class="primary">${t("signIn")}</button>
      <//>
      <div class="line"><${LanguageButton} /><${ThemeButton} /></div>
    </main>`;
}
