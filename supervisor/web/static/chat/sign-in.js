// Signing in with a mailed code. The address and the step outlive a reload, which a trip to the mail app can cause.
import { post } from "../shared/api.js";
import { Button, ErrorLine, Field, Form } from "../shared/controls.js";
import { useDraft } from "../shared/drafts.js";
import { language, t } from "../shared/language.js";
import { useSubmit } from "../shared/loading.js";
import { html, useLayoutEffect, useRef, useState } from "../shared/ui.js";

/** The message that was refused for want of a sign-in. An address or code typed after it has no route. */
export function waitingRequest(entries) {
  for (const { message, turn } of entries.filter(({ turn }) => turn).reverse()) {
    if (turn.status !== "needs_sign_in") return null;
    if (turn.routes.length) return message;
  }
  return null;
}

export const useCodeSentTo = () => useDraft("code sent to");

/** `onCancel` is given where the customer opened the form, which then takes the focus. */
export function SignIn({ onToken, onCancel }) {
  const [email, setEmail] = useDraft("email");
  const [sentTo, setSentTo] = useCodeSentTo();
  const [code, setCode] = useState("");
  const [isSentAgain, setSentAgain] = useState(false);
  const { run, problem } = useSubmit();
  const element = useRef(null);
  useLayoutEffect(() => {
    if (sentTo || onCancel) element.current.querySelector("input").focus();
  }, [sentTo, Boolean(onCancel)]);

  async function askForCode() {
    await post("guests/code", { email, language });
    setSentAgain(Boolean(sentTo));
    setSentTo(email);
    setCode("");
  }
  async function signIn() {
    const { token } = await post("guests/sign-in", { email: sentTo, code: code.normalize("NFKC").replace(/\D/g, "") });
    setSentTo("");
    setEmail("");
    onToken(token);
  }

  const addressStep = html`
    <${Form} key="address" class="entry" onSubmit=${() => run(askForCode)}>
      <${Field} label=${t("code.address")} type="email" autocomplete="email" required value=${email} onValue=${setEmail} />
      <button class="primary">${t("code.send")}</button>
    <//>
    ${onCancel && html`<div class="line"><${Button} class="link" onClick=${onCancel}>${t("cancel")}<//></div>`}`;
  const codeStep = html`
    <${Form} key="code" class="entry" onSubmit=${() => run(signIn)}>
      <${Field} label=${t("code.label")} inputmode="numeric" autocomplete="one-time-code" required value=${code} onValue=${setCode} />
      <button class="primary">${t("signIn")}</button>
    <//>
    <div class="line">
      <${Button} class="link" onClick=${() => run(askForCode)}>${t("code.again")}<//>
      <${Button} class="link" onClick=${() => setSentTo("")}>${t("code.otherAddress")}<//>
    </div>`;
  const told = sentTo ? t(isSentAgain ? "code.sentAgain" : "code.sent", { email: sentTo }) : t("code.hint");
  return html`
    <section class="card ask" aria-label=${t("signIn")} ref=${element}>
      <h2>${t("signIn")}</h2>
      <p class="muted" aria-live="polite">${told}</p>
      ${sentTo ? codeStep : addressStep}
      ${problem && html`<${ErrorLine} problem=${problem.code === "wrong_code" ? t("code.wrong") : problem} />`}
    </section>`;
}
