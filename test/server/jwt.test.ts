import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { listen } from "../../src/server/listen.js";
import { startAssay } from "../support/assay.js";
import { ask, RECORD, refusal, startBeside, TOKENS, urlBeside } from "./support.js";

const [ours, theirs] = await Promise.all([generateKeyPair("RS256"), generateKeyPair("RS256")]);
const keySet = JSON.stringify({ keys: [{ ...(await exportJWK(ours.publicKey)), kid: "one" }] });
const now = Math.floor(Date.now() / 1000);
const CLAIMS = { iss: "issuer", aud: "assay", sub: "airflow", exp: now + 3600, scope: "assay:admin" };

const sign = (claims, key = ours.privateKey, header = {}) =>
  new SignJWT({ ...CLAIMS, ...claims }).setProtectedHeader({ alg: "RS256", kid: "one", ...header }).sign(key);

let assay, keyServer, server, env;
let keysAreUp = true;
beforeAll(async () => {
  keyServer = await listen((_, response) => response.writeHead(keysAreUp ? 200 : 500).end(keySet), {
    host: "127.0.0.1",
    port: 0,
  });
  env = { ASSAY_JWKS_URL: keyServer.origin, ASSAY_JWT_ISSUER: "issuer", ASSAY_JWT_AUDIENCE: "assay" };
  assay = await startAssay();
  server = await startBeside(assay, { env });
});
afterAll(async () => {
  await server.stop();
  await Promise.all([assay.stop(), keyServer.close()]);
});

const READ = "{ __typename }";
const BY_ROLE = [
  READ,
  `mutation { recordRun(input: { id: "r" }) { created } }`,
  "{ auditLog { totalCount } }",
];

it("takes the triage role from its scope", async () => {
  const token = await sign({ scope: "assay:read assay:triage" });
  expect((await ask(server.url, "{ assayViewer { role } }", { token })).data.assayViewer.role).toBe("TRIAGE");
});

it.each([
  [{ scope: "openid assay:read" }, [200, 403, 403]],
  [{ scope: "assay:read assay:write" }, [200, 200, 403]],
  [{ scope: "assay:admin", aud: ["other", "assay"] }, [200, 200, 200]],
  [{ scope: undefined, scp: ["assay:write"] }, [200, 200, 403]],
  [{ scope: undefined, roles: ["assay:admin"] }, [200, 200, 200]],
  [{ scope: undefined, permissions: ["assay:read"] }, [200, 403, 403]],
  [{ scope: "admin assay:administrator" }, [403, 403, 403]],
])("takes the role from %j", async (claims, statuses) => {
  const token = await sign(claims);
  const replies = await Promise.all(BY_ROLE.map((query) => ask(server.url, query, { token })));
  expect(replies.map(({ status }) => status)).toEqual(statuses);
});

it.each([
  ["another issuer", () => sign({ iss: "other" }), '"iss"'],
  ["another audience", () => sign({ aud: "other" }), '"aud"'],
  ["an expiry in the past", () => sign({ exp: now - 60 }), '"exp"'],
  ["no expiry", () => sign({ exp: undefined }), '"exp"'],
  ["a start in the future", () => sign({ nbf: now + 1800 }), '"nbf"'],
  ["another's signature", () => sign({}, theirs.privateKey), "signature"],
  ["an unknown key", () => sign({}, theirs.privateKey, { kid: "two" }), "key"],
  ["a shared secret", () => sign({}, Buffer.from(keySet), { alg: "HS256" }), "alg"],
  ["no signature", () => new UnsecuredJWT(CLAIMS).encode(), "alg"],
  ["no content", () => "a.b.c", "not accepted"],
])("refuses a token with %s", async (_, make, words) => {
  const reply = await ask(server.url, READ, { token: await make() });
  expect(reply).toMatchObject(refusal(401, "UNAUTHENTICATED", words));
});

it("needs a token when JWTs are the only kind", async () => {
  expect(await ask(server.url, READ)).toMatchObject({ status: 401 });
});

it("records a write under the token's subject", async () => {
  const variables = { input: { id: "signed", results: [{ asset: "a", check: "c", outcome: "PASS" }] } };
  await ask(server.url, RECORD, { variables, token: await sign({}) });
  expect((await assay.query(`{ run(id: "signed") { recordedBy } }`)).run.recordedBy).toBe("airflow");
});

it("answers 503 while it cannot fetch the keys, and still takes static tokens", async () => {
  const log = vi.fn();
  const url = await urlBeside(assay, { env: { ...env, ...TOKENS }, log });
  const token = await sign({});
  keysAreUp = false;
  expect(await ask(url, READ, { token })).toMatchObject(refusal(503, "UNAVAILABLE", "keys"));
  expect(log).toHaveBeenCalledOnce();
  expect(await ask(url, READ, { token: "read-secret" })).toMatchObject({ status: 200 });
  keysAreUp = true;
  expect(await ask(url, READ, { token })).toMatchObject({ status: 200 });
});

const KEYCLOAK = { ASSAY_JWT_ROLES_CLAIM: "realm_access.roles" };
const COGNITO = { ASSAY_JWT_ROLES_CLAIM: "cognito:groups", ASSAY_JWT_AUDIENCE_CLAIM: "client_id" };
const fromCognito = { aud: undefined, client_id: "assay", "cognito:groups": ["staff", "assay:triage"] };

it.each([
  [KEYCLOAK, { realm_access: { roles: ["offline_access", "assay:write"] } }, "WRITE"],
  [KEYCLOAK, { realm_access: { roles: ["not assay:write"] } }, 403],
  [KEYCLOAK, { realm_access: null }, 403],
  [KEYCLOAK, { realm_access: { roles: ["assay:write"] }, aud: "account" }, 401],
  [
    { ASSAY_JWT_ROLES_CLAIM: "resource_access.data.example.roles" },
    { resource_access: { data: { roles: ["assay:admin"] }, "data.example": { roles: ["assay:read"] } } },
    "READ",
  ],
  [COGNITO, fromCognito, "TRIAGE"],
  [COGNITO, { ...fromCognito, client_id: "another" }, 401],
  [COGNITO, { ...fromCognito, client_id: undefined, aud: "assay" }, 401],
  [{ ASSAY_JWT_ROLES_CLAIM: "cognito:groups" }, fromCognito, 401],
])("with %j, reads only those claims of %j", async (variables, claims, expected) => {
  const url = await urlBeside(assay, { env: { ...env, ...variables } });
  const { data, status } = await ask(url, "{ assayViewer { role } }", { token: await sign(claims) });
  expect(data?.assayViewer.role ?? status).toBe(expected);
});

it("does not start open to all when only a claim is named", () => {
  expect(() => startBeside(assay, { env: KEYCLOAK })).toThrow("set all of ASSAY_JWKS_URL");
});
