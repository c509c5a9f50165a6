import { fill, form, h, logo } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { languageButton, themeButton } from "../shared/preferences.js";

export function signInPage(use, problem) {
  const box = h("input", { id: "token", type: "password", required: true, autocomplete: "off", autofocus: true });
  const line = h("p.problem", { role: "alert" }, problem);
  const submit = () => {
    const token = box.value.replace(/^\s*bearer\s/i, "").replace(/\s/g, ""); // a terminal wraps long lines
    return /^[\w-]+\.[\w-]+\.[\w-]+$/.test(token) ? use(token) : fill(line, t("notAToken"));
  };
  return h("main.sign-in",
    form(".card.stack", submit,
      logo(),
      h("h1", t("console")),
      h("p.muted", t("tokenHint")),
      h("code.name", "supervisor token --user NAME --role admin"),
      h("label", { for: "token" }, t("token")),
      box,
      line,
      h("button.primary", t("signIn")),
    ),
    h(".line", languageButton(), themeButton()),
  );
}
