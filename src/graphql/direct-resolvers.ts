import { type GraphQLFieldResolver, type GraphQLSchema, isObjectType } from "graphql";
import { type ClassType, getMetadataStorage } from "type-graphql";
import type { RequestContext } from "./context.js";
import { refuseUnsupportedDecorators } from "./unsupported-decorators.js";

type Resolve = GraphQLFieldResolver<unknown, RequestContext, Record<string, unknown>>;
type Metadata = ReturnType<typeof getMetadataStorage>;
type Handler = Pick<Metadata["queries"][number], "target" | "methodName" | "schemaName">;
type ResolverInstance = Record<string, (...values: unknown[]) => unknown>;

/** Resolvers by type name, then field name. */
export type FieldResolvers = Record<string, Record<string, Resolve>>;

function parameterGetter(parameter: Metadata["params"][number]): Resolve {
  switch (parameter.kind) {
    case "root":
      return (root) => root;
    case "args":
      return (_root, args) => args;
    case "arg":
      return (_root, args) => args[parameter.name];
    case "context":
      return (_root, _args, context) => context;
    case "custom":
      return (root, args, context, info) => parameter.resolver({ root, args, context, info });
    default:
      throw new Error(`${parameter.methodName} has a ${parameter.kind} parameter, which is not supported`);
  }
}

function bind({ target, methodName }: Handler): Resolve {
  const instance = new (target as ClassType<ResolverInstance>)();
  const method = instance[methodName] as ResolverInstance[string];
  const getters = getMetadataStorage()
    .params.filter((parameter) => parameter.target === target && parameter.methodName === methodName)
    .sort((a, b) => a.index - b.index)
    .map(parameterGetter);
  const call = (values: unknown[]): unknown => method.apply(instance, values);
  // This runs for every field of every node, so it makes no closure and looks at each value once.
  return (root, args, context, info) => {
    const values = new Array<unknown>(getters.length);
    let isPending = false;
    for (let index = 0; index < getters.length; index++) {
      const value = (values[index] = getters[index]?.(root, args, context, info));
      isPending ||= value instanceof Promise;
    }
    return isPending ? Promise.all(values).then(call) : call(values);
  };
}

function ownerOf({ target }: Handler): string | undefined {
  const { resolverClasses, objectTypes, interfaceTypes } = getMetadataStorage();
  const owner = resolverClasses.find((resolver) => resolver.target === target)?.getObjectType();
  return [...objectTypes, ...interfaceTypes].find((type) => type.target === owner)?.name;
}

function handlersOf(typeName: string): Handler[] {
  const { queries, mutations, fieldResolvers } = getMetadataStorage();
  if (typeName === "Query") return queries;
  if (typeName === "Mutation") return mutations;
  return fieldResolvers.filter((handler) => ownerOf(handler) === typeName);
}

/**
 * Calls the decorated resolver methods without type-graphql's wrappers. Those copy every argument into a class
 * instance and return a promise from any field that has arguments, which is most of the cost of a large write or a
 * cached read. So arguments arrive as plain objects, and a field with no method is a property read.
 */
export function directResolvers(schema: GraphQLSchema): FieldResolvers {
  refuseUnsupportedDecorators();
  const resolvers: FieldResolvers = {};
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    const handlers = [...type.getInterfaces(), type].flatMap(({ name }) => handlersOf(name));
    resolvers[type.name] = Object.fromEntries(handlers.map((handler) => [handler.schemaName, bind(handler)]));
  }
  return resolvers;
}
