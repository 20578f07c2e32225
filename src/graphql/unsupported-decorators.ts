import { getMetadataStorage } from "type-graphql";

interface Decorated {
  target: { name: string };
  fieldName?: string;
}

function usesOf(decorator: string, uses: Decorated[]): string[] {
  return uses.map(
    ({ target, fieldName }) => `${decorator} on ${target.name}${fieldName ? `.${fieldName}` : ""}`,
  );
}

/**
 * These decorators work through type-graphql's resolver wrappers, which `directResolvers` bypasses. Ignoring one
 * in silence could leave a field open that its author believes to be guarded.
 */
export function refuseUnsupportedDecorators(): void {
  const { authorizedFields, authorizedResolver, middlewares, resolverMiddlewares, params } =
    getMetadataStorage();
  const picksProperty = params
    .filter((parameter) => "propertyName" in parameter && parameter.propertyName !== undefined)
    .map(({ target, methodName }) => ({ target, fieldName: methodName }));
  const uses = [
    ...usesOf("@Authorized", [...authorizedFields, ...authorizedResolver]),
    ...usesOf("@UseMiddleware", [...middlewares, ...resolverMiddlewares]),
    ...usesOf("@Root or @Ctx with a property name", picksProperty),
  ];
  if (uses.length === 0) return;
  throw new Error(
    `Resolvers are called directly, which would skip ${uses.join(", ")}. ` +
      "Require a role in graphql/roles.ts, wrap a field with wrapResolvers, or read the property in the method.",
  );
}
