// What a program needs to build writes for Assay. Everything else is reached through GraphQL.
export type { CatalogInput } from "./model/input/catalog.js";
export type { ResultInput, RunInput } from "./model/input/run.js";
