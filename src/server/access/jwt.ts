import { createRemoteJWKSet, errors, type JWTPayload, jwtVerify } from "jose";
import { type Caller, ROLES } from "../../model/caller.js";
import { InputError, Refusal } from "../../model/errors.js";

export type JwtChecker = (token: string) => Promise<Caller>;

const VARIABLES = ["ASSAY_JWKS_URL", "ASSAY_JWT_ISSUER", "ASSAY_JWT_AUDIENCE"] as const;
/** Where identity providers put what a token may do: as a list, or as words in one string. */
const GRANT_CLAIMS = ["scope", "scp", "roles", "permissions"];
const CLOCK_TOLERANCE_SECONDS = 30;
/** These are faults of the key server. Any other of jose's is a fault of the token. */
const KEY_FAULTS = [errors.JOSEError.code, errors.JWKSTimeout.code, errors.JWKSInvalid.code];

export function jwtCheckerIn(env: NodeJS.ProcessEnv): JwtChecker | undefined {
  const [address, issuer, audience] = VARIABLES.map((name) => env[name]?.trim());
  if (!address && !issuer && !audience) return undefined;
  if (!address || !issuer || !audience)
    throw InputError.at("", `set all of ${VARIABLES.join(", ")}, or none`);
  // fetch refuses an address with a password, in an error that would quote it to the log.
  if (!/^https?:\/\/[^/@]+(\/|$)/.test(address) || !URL.canParse(address)) {
    throw InputError.at(
      "ASSAY_JWKS_URL",
      "must look like https://login.example.com/jwks.json, with no password",
    );
  }
  const keys = createRemoteJWKSet(new URL(address));
  const options = { issuer, audience, requiredClaims: ["exp"], clockTolerance: CLOCK_TOLERANCE_SECONDS };
  return (token) => jwtVerify(token, keys, options).then(({ payload }) => callerIn(payload), refuse);
}

function callerIn(payload: JWTPayload): Caller {
  const grants = GRANT_CLAIMS.flatMap((claim) => payload[claim] ?? []).flatMap((words) =>
    String(words).split(" "),
  );
  const role = ROLES.findLast((role) => grants.includes(`assay:${role}`));
  if (role) return { name: String(payload.sub ?? payload.client_id ?? payload.iss), role };
  throw new Refusal(
    "FORBIDDEN",
    "The token has none of the scopes assay:read, assay:triage, assay:write and assay:admin",
  );
}

function refuse(cause: unknown): never {
  if (cause instanceof errors.JOSEError && !KEY_FAULTS.includes(cause.code)) {
    throw new Refusal("UNAUTHENTICATED", `The token is not accepted: ${cause.message}`);
  }
  throw new Refusal("UNAVAILABLE", "The keys to check tokens with could not be fetched; try again", {
    cause,
  });
}
