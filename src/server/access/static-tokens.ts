import { createHash, timingSafeEqual } from "node:crypto";
import { type Caller, type Role, ROLES } from "../../model/caller.js";
import { InputError } from "../../model/errors.js";

export interface StaticToken extends Required<Caller> {
  digest: Buffer;
}

/** Digests have one length, so comparing them tells nothing of a secret's. */
function digestOf(secret: string): Buffer {
  return createHash("sha256").update(secret).digest();
}

function tokensOf(role: Role, env: NodeJS.ProcessEnv): StaticToken[] {
  const variable = `ASSAY_${role.toUpperCase()}_TOKENS`;
  const pairs = (env[variable] ?? "").split(",").map((pair) => pair.trim());
  return pairs.filter(Boolean).map((pair, index) => {
    const [, name, secret] = /^([^:]+?)\s*:\s*([!-~]+)$/.exec(pair) ?? [];
    if (name && secret) return { name, role, digest: digestOf(secret) };
    // The entry is not quoted, since it may be a bare secret.
    throw InputError.at(variable, `entry ${index + 1} must be name:secret, with no spaces in the secret`);
  });
}

export function staticTokensIn(env: NodeJS.ProcessEnv): StaticToken[] {
  const tokens = ROLES.flatMap((role) => tokensOf(role, env));
  for (const token of tokens) {
    const first = tokens.find(({ digest }) => digest.equals(token.digest));
    if (first !== token) {
      throw InputError.at(
        "",
        `the tokens "${first?.name}" and "${token.name}" have one secret; give each its own`,
      );
    }
  }
  return tokens;
}

/** Compares with every token, so the time taken does not tell which one matched. */
export function holderOf(secret: string, tokens: readonly StaticToken[]): Caller | undefined {
  const digest = digestOf(secret);
  const [match] = tokens.filter((token) => timingSafeEqual(token.digest, digest));
  return match && { name: match.name, role: match.role };
}
