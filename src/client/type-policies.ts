import type { FieldPolicy, TypePolicies, TypePolicy } from "@apollo/client/cache";
import { typeShapes } from "./generated/schema-shape.js";
import { mergeIfConsistent } from "./merge.js";
import { pagination } from "./pagination.js";
import type { TypeShape } from "./type-shape.js";

const merge = (existing: unknown, incoming: unknown): unknown => mergeIfConsistent(existing, incoming);

/** A late pipeline's score falls by the millisecond. Compared exactly, two views of it would refetch each other for ever. */
const PIPELINE_DRIFT = 0.05;
const drifting: FieldPolicy = {
  merge: (existing: unknown, incoming: unknown) => mergeIfConsistent(existing, incoming, PIPELINE_DRIFT),
};

function policyOf(name: string, { keys, connections = [], lists = [] }: TypeShape): TypePolicy {
  const fields = {
    ...Object.fromEntries(connections.map((field) => [field, pagination])),
    ...Object.fromEntries(lists.map((field) => [field, { merge }])),
    ...(name === "Pipeline" && { score: drifting, scoreHistory: drifting }),
  };
  if (name === "Query") return { fields };
  if (!keys) return { fields, keyFields: false, merge };
  return {
    fields,
    keyFields: (_, { readField }) => {
      const key = keys.find((field) => readField(field) !== undefined);
      return key === undefined ? false : [key];
    },
  };
}

/** For Apollo Client's `InMemoryCache`, together with `possibleTypes`. */
export const typePolicies: TypePolicies = Object.fromEntries(
  Object.entries(typeShapes).map(([name, shape]) => [name, policyOf(name, shape)]),
);
