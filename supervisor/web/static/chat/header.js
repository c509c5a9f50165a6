// The top of the chat: whose it is, and what is wrong with their sign-in.
import { LanguageButton, ThemeButton } from "../shared/appearance.js";
import { Button, IconButton } from "../shared/controls.js";
import { Logo } from "../shared/icons.js";
import { t } from "../shared/language.js";
import { html } from "../shared/ui.js";
import { begin, identity, signOut } from "./identity.js";
import { embedded, tellSite } from "./site.js";

export function Header({ onSignIn, children }) {
  const { profile, source } = identity;
  const maySignOut = profile && !profile.guest && (source === "code" || !embedded);
  return html`
    <header>
      <${Logo} />
      <div class="title">
        <h1>${profile?.workspace ?? t("support")}</h1>
        <p class="muted">
          <span>${profile && (profile.guest ? t("guest") : t("signedInAs", { user: profile.user }))}</span>
          ${profile?.guest && profile.sign_in && html`<${Button} class="link" onClick=${onSignIn}>${t("signIn")}<//>`}
          ${maySignOut && html`<${Button} class="link" onClick=${signOut}>${t("signOut")}<//>`}
        </p>
      </div>
      ${children}
      <${Preferences} />
      ${embedded && html`<${IconButton} icon="close" label=${t("closeChat")} onClick=${() => tellSite("close")} />`}
    </header>`;
}

/** An embedded chat follows its site. */
const Preferences = () => !embedded && html`<div class="preferences"><${LanguageButton} /><${ThemeButton} /></div>`;

export function IdentityProblem() {
  const { problem } = identity;
  if (!problem) return null;
  const remedy = problem.status === 401 ? t("asGuest") : problem.status !== 403 && t("tryAgain");
  return html`
    <div class="problem spread" role="alert">
      ${problem.message}
      ${remedy && html`<${Button} onClick=${begin}>${remedy}<//>`}
    </div>`;
}
