import { Refusal } from "./errors.js";

/** Each role includes those before it. */
export const ROLES = ["read", "triage", "write", "admin"] as const;

export type Role = (typeof ROLES)[number];

export interface Caller {
  /** The name under which its writes are recorded. A caller without a token has none. */
  name?: string;
  role: Role;
}

/** Whoever holds the database itself, or reaches a server that has no tokens. */
export const OWNER: Caller = { role: "admin" };

export function hasRole({ role }: Caller, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

export function requireRole(caller: Caller, needed: Role, what: string): void {
  if (hasRole(caller, needed)) return;
  throw caller.name === undefined
    ? new Refusal("UNAUTHENTICATED", `${what} needs a bearer token with the ${needed} role`)
    : new Refusal("FORBIDDEN", `${what} needs the ${needed} role, and this token has ${caller.role}`);
}
