import type { Assay, AssayOptions } from "./server/library/api.js";

export type { CatalogInput } from "./model/input/catalog.js";
export type { ResultInput, RunInput } from "./model/input/run.js";
export type { Assay, AssayCaller, AssayOptions, AssaySession } from "./server/library/api.js";

/** Opens and migrates the database, and starts the alerts. Whoever creates it calls `close()`. */
export async function createAssay(options: AssayOptions): Promise<Assay> {
  // Loaded only now, so that a program that wants just the types of a write loads no server.
  return (await import("./server/library/create.js")).createAssay(options);
}
