import { defaultFieldResolver, type GraphQLSchema, isObjectType } from "graphql";
import { requireRole, type Role } from "../model/caller.js";
import type { RequestContext } from "./context.js";

/** The route has already asked for `read`. A mutation that is not listed needs `admin`. */
const ROLES_OF_FIELDS: Record<string, Role> = {
  "Mutation.recordRun": "write",
  "Mutation.triageIssue": "write",
  "Query.auditLog": "admin",
  // These hold real rows of the data that was checked.
  "CheckResult.exceptions": "write",
  "Issue.exceptions": "write",
};

/** The guard is on the field itself, so it holds on every path to it, `_entities` included. */
export function requireRoles(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    for (const field of Object.values(type.getFields())) {
      const role =
        ROLES_OF_FIELDS[`${type.name}.${field.name}`] ?? (type === schema.getMutationType() && "admin");
      if (!role) continue;
      const { resolve = defaultFieldResolver } = field;
      field.resolve = (source, args, context: RequestContext, info) => {
        requireRole(context.caller, role, field.name);
        return resolve(source, args, context, info);
      };
    }
  }
  return schema;
}
