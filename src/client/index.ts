// `assay-subgraph/client` runs in browsers, so nothing in this folder imports code from outside it.
export { possibleTypes } from "./generated/schema-shape.js";
export { typePolicies } from "./type-policies.js";
