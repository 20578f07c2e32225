import type { GraphQLSchema } from "graphql";
import { type Caller, hasRole, requireRole, type Role } from "../model/caller.js";
import { wrapResolvers } from "./wrap-resolvers.js";

/** The route has already asked for `read`. A mutation that is not listed needs `admin`. */
const ROLES_OF_FIELDS: Record<string, Role> = {
  "Mutation.recordRun": "write",
  "Mutation.holdQualityAlerts": "write",
  "Mutation.triageIssue": "triage",
  "Mutation.triageIssues": "triage",
  "Mutation.commentOnQualityIssue": "triage",
  "Mutation.muteCheck": "triage",
  "Mutation.unmuteCheck": "triage",
  "Query.auditLog": "admin",
  // These hold real rows of the data that was checked.
  "CheckResult.exceptions": "write",
  "CheckResult.failingRows": "write",
  "Issue.exceptions": "write",
  "Issue.failingRows": "write",
};

/** Below its role, each of these is null and gives no error. Each can hold real values. */
const ROLES_OF_HIDDEN_FIELDS: Record<string, Role> = {
  "AttributeProfile.frequentValues": "write",
  "Check.failingRowsQuery": "write",
  "CheckResult.failingRowsQuery": "write",
};

/** The guard is on the field itself, so it holds on every path to it, `_entities` included. */
export function requireRoles(schema: GraphQLSchema): GraphQLSchema {
  return wrapResolvers(schema, ({ typeName, name, resolve }) => {
    const roleToSee = ROLES_OF_HIDDEN_FIELDS[`${typeName}.${name}`];
    if (roleToSee) {
      return (source, args, context, info) =>
        hasRole(context.caller, roleToSee) ? resolve(source, args, context, info) : null;
    }
    const role = ROLES_OF_FIELDS[`${typeName}.${name}`] ?? (typeName === "Mutation" && "admin");
    if (!role) return undefined;
    return (source, args, context, info) => {
      requireRole(context.caller, role, name);
      return resolve(source, args, context, info);
    };
  });
}

/** Any other part of a catalog, such as the settings, bears on every score and needs the admin role. */
const OBSERVABLE = ["assets", "groups", "pipelines"];

export function requireRoleToObserve(caller: Caller, { observed }: { observed?: object | null }): void {
  for (const [part, value] of Object.entries(observed ?? {})) {
    if (value != null && !OBSERVABLE.includes(part)) requireRole(caller, "admin", `observed.${part}`);
  }
}
