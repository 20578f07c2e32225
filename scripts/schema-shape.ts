import {
  getNamedType,
  getNullableType,
  type GraphQLObjectType,
  type GraphQLSchema,
  isAbstractType,
  isCompositeType,
  isListType,
  isObjectType,
} from "graphql";
import type { TypeShape } from "../src/client/type-shape.js";

/** Other types with an `id` only repeat that of something else, so a cache must not take it for their own. */
const IDENTIFIED_BY_ID = ["Alert", "AlertRule", "Issue", "Run"];

function keysOf(type: GraphQLObjectType): string[] {
  if ("assayNodeId" in type.getFields()) return ["assayNodeId", "id"];
  return IDENTIFIED_BY_ID.includes(type.name) ? ["id"] : [];
}

function shapeOf(type: GraphQLObjectType): TypeShape {
  const fields = Object.values(type.getFields()).filter((field) => isCompositeType(getNamedType(field.type)));
  const shape = {
    keys: keysOf(type),
    connections: fields
      .filter(({ args }) => args.some(({ name }) => name === "after"))
      .map(({ name }) => name),
    lists: fields.filter((field) => isListType(getNullableType(field.type))).map(({ name }) => name),
  };
  return Object.fromEntries(Object.entries(shape).filter(([, names]) => names.length > 0));
}

function printRecord(entries: [string, unknown][]): string {
  return `{\n${entries
    .map(([name, value]) => `  ${name}: ${JSON.stringify(value)},\n`)
    .sort()
    .join("")}}`;
}

/** The source of `src/client/generated/schema-shape.ts`. */
export function printSchemaShape(schema: GraphQLSchema): string {
  const types = Object.values(schema.getTypeMap()).filter(({ name }) => !name.startsWith("__"));
  const possibleTypes = types
    .filter(isAbstractType)
    .map((type): [string, unknown] => [type.name, schema.getPossibleTypes(type).map(String).sort()]);
  // Connections and their edges are covered by the policy of the field that gives them.
  const shapes = types
    .filter(isObjectType)
    .filter((type) => !["pageInfo", "cursor", "hasNextPage"].some((field) => field in type.getFields()))
    .filter((type) => type !== schema.getMutationType())
    .map((type): [string, unknown] => [type.name, shapeOf(type)]);
  return `// Written by \`npm run generate\`.
import type { TypeShape } from "../type-shape.js";

/** The types that implement each interface, for Apollo Client's \`InMemoryCache\`. */
export const possibleTypes: Record<string, string[]> = ${printRecord(possibleTypes)};

export const typeShapes: Record<string, TypeShape> = ${printRecord(shapes)};
`;
}
