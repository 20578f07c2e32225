import { createRemoteJWKSet, errors, type JWTPayload, jwtVerify } from "jose";
import { type Caller, ROLES } from "../../model/caller.js";
import { InputError, Refusal } from "../../model/errors.js";

export type JwtChecker = (token: string) => Promise<Caller>;

const VARIABLES = ["ASSAY_JWKS_URL", "ASSAY_JWT_ISSUER", "ASSAY_JWT_AUDIENCE"] as const;
const CLAIM_VARIABLES = ["ASSAY_JWT_ROLES_CLAIM", "ASSAY_JWT_AUDIENCE_CLAIM"] as const;
/** Where identity providers put what a token may do: as a list, or as words in one string. */
const GRANT_CLAIMS = ["scope", "scp", "roles", "permissions"];
const CLOCK_TOLERANCE_SECONDS = 30;
/** These are faults of the key server. Any other of jose's is a fault of the token. */
const KEY_FAULTS = [errors.JOSEError.code, errors.JWKSTimeout.code, errors.JWKSInvalid.code];

export function jwtCheckerIn(env: NodeJS.ProcessEnv): JwtChecker | undefined {
  const [address, issuer, audience] = VARIABLES.map((name) => env[name]?.trim());
  const [rolesClaim, audienceClaim] = CLAIM_VARIABLES.map((name) => env[name]?.trim());
  if (!address && !issuer && !audience && !rolesClaim && !audienceClaim) return undefined;
  if (!address || !issuer || !audience)
    throw InputError.at("", `set all of ${VARIABLES.join(", ")}, or none of the variables for JWTs`);
  // fetch refuses an address with a password, in an error that would quote it to the log.
  if (!/^https?:\/\/[^/@]+(\/|$)/.test(address) || !URL.canParse(address)) {
    throw InputError.at(
      "ASSAY_JWKS_URL",
      "must look like https://login.example.com/jwks.json, with no password",
    );
  }
  const keys = createRemoteJWKSet(new URL(address));
  const options = { issuer, requiredClaims: ["exp"], clockTolerance: CLOCK_TOLERANCE_SECONDS };
  return async (token) => {
    const { payload } = await jwtVerify(token, keys, options).catch(refuse);
    requireAudience(payload, audienceClaim || "aud", audience);
    return callerIn(payload, rolesClaim);
  };
}

function requireAudience(payload: JWTPayload, claim: string, audience: string): void {
  if ([payload[claim]].flat().includes(audience)) return;
  throw new Refusal(
    "UNAUTHENTICATED",
    `The token is not accepted: its "${claim}" claim does not name this server`,
  );
}

function callerIn(payload: JWTPayload, rolesClaim: string | undefined): Caller {
  const grants = rolesClaim
    ? namesIn(claimAt(payload, rolesClaim))
    : GRANT_CLAIMS.flatMap((claim) => payload[claim] ?? []).flatMap(namesIn);
  const role = ROLES.findLast((role) => grants.includes(`assay:${role}`));
  if (role) return { name: String(payload.sub ?? payload.client_id ?? payload.iss), role };
  const names = "assay:read, assay:triage, assay:write and assay:admin";
  throw new Refusal(
    "FORBIDDEN",
    rolesClaim
      ? `The token's "${rolesClaim}" claim has none of ${names}`
      : `The token has none of the scopes ${names}`,
  );
}

/** The items of a list are not split, since a group's name may hold spaces. */
function namesIn(claim: unknown): unknown[] {
  return typeof claim === "string" ? claim.split(" ") : [claim].flat();
}

/** A dot leads into an object, as in `realm_access.roles`, or is part of a name, as in a URL. */
function claimAt(claims: unknown, path: string): unknown {
  if (typeof claims !== "object" || claims === null) return undefined;
  return Object.entries(claims)
    .map(([name, value]: [string, unknown]) => {
      if (name === path) return value;
      return path.startsWith(`${name}.`) ? claimAt(value, path.slice(name.length + 1)) : undefined;
    })
    .find((value) => value !== undefined);
}

function refuse(cause: unknown): never {
  if (cause instanceof errors.JOSEError && !KEY_FAULTS.includes(cause.code)) {
    throw new Refusal("UNAUTHENTICATED", `The token is not accepted: ${cause.message}`);
  }
  throw new Refusal("UNAVAILABLE", "The keys to check tokens with could not be fetched; try again", {
    cause,
  });
}
