import type { z } from "zod";

/** A field whose shape varies between versions and adapters, and which Assay can do without. */
export function ifReadable<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}
