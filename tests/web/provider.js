// oidc-provider on loopback: node provider.js PORT REDIRECT_URL. Its login page has a link for each person.
import { generateKeyPairSync } from "node:crypto";
import Provider from "oidc-provider";

const [port, redirect] = process.argv.slice(2);

const PEOPLE = {
  lead: { groups: ["leads", "canteen"], name: "Lead", email: "lead@a.example", email_verified: true },
  clerk: { groups: "clerks", email: "lead@a.example", email_verified: false },
  it: { groups: ["admin", "leads-of-it"], roles: ["admin"] },
};

// PUT /fault/NAME makes the provider break the protocol: each is a path, and what becomes of its answers.
const DISCOVERY = "/.well-known/openid-configuration";
const NO_ALGORITHM = Buffer.from('{"alg":"none"}').toString("base64url");
const FAULTS = {
  unsigned: ["/token", (body) => ({ ...body, id_token: `${NO_ALGORITHM}.${body.id_token.split(".")[1]}.` })],
  "bad-signature": ["/token", (body) => ({ ...body, id_token: `${body.id_token.slice(0, -8)}AAAAAAAA` })],
  "no-id-token": ["/token", (body) => ({ ...body, id_token: undefined })],
  "no-json": ["/token", () => "Down for maintenance"],
  "another-person": ["/me", (body) => ({ ...body, sub: "clerk" })],
  "another-issuer": [DISCOVERY, (body) => ({ ...body, issuer: `${body.issuer}/` })],
  "no-keys": [DISCOVERY, (body) => ({ ...body, jwks_uri: undefined })],
};
let fault;

const client = { redirect_uris: [redirect] };
const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [
    { ...client, client_id: "console", client_secret: "a secret: 100% + more" },
    { ...client, client_id: "public", token_endpoint_auth_method: "none" },
  ],
  jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
  pkce: { required: () => true },
  claims: { profile: ["name", "groups", "roles"], email: ["email", "email_verified"] },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...PEOPLE[sub] }) }),
});

async function logIn(context) {
  const { who } = context.query;
  if (!who) {
    context.body = [...Object.keys(PEOPLE), "nobody"].map((name) => `<p><a href="?who=${name}">${name}</a>`).join("");
    return;
  }
  const { params } = await provider.interactionDetails(context.req, context.res);
  const grant = new provider.Grant({ accountId: who, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  const agreed = { login: { accountId: who }, consent: { grantId: await grant.save() } };
  const result = who in PEOPLE ? agreed : { error: "access_denied" };
  context.redirect(await provider.interactionResult(context.req, context.res, result));
}

provider.use(async (context, next) => {
  if (context.path.startsWith("/interaction/")) return logIn(context);
  if (context.path.startsWith("/fault/")) {
    fault = FAULTS[context.path.split("/")[2]];
    context.status = 204;
    return;
  }
  await next();
  if (context.path === fault?.[0]) context.body = fault[1](context.body);
});
provider.listen(Number(port), "127.0.0.1");
