import { z } from "zod";

// A backup is gzipped lines of JSON: a header, each table's heading followed by its rows, and a trailer.
// A row is an array of PostgreSQL's own text for each value, so nothing is rounded or rewritten on the way.

export const FORMAT = "assay-backup";

/** Of the layout of the lines. The shape of the tables is told by the header's migrations. */
export const FORMAT_VERSION = 1;

/** The part of the header that no later format may change. */
export const signature = z.object({ format: z.literal(FORMAT), version: z.int().positive() });

export const header = signature.extend({
  assay: z.string(),
  createdAt: z.iso.datetime(),
  migrations: z.array(z.string()).min(1),
});

export const heading = z.object({ table: z.string(), columns: z.array(z.string()).min(1) });

/** The digest is of all the bytes before the trailer. */
export const trailer = z.object({ sha256: z.string() });

export type Header = z.output<typeof header>;
export type Heading = z.output<typeof heading>;

/** How many rows each table holds. */
export type RowCounts = Record<string, number>;

/** About how much of a table is in memory at once. */
export const BATCH_BYTES = 1_000_000;

/** A fault of the file, worded to follow its name. */
export class BadBackupError extends Error {
  override readonly name = "BadBackupError";

  static damaged(how: string): BadBackupError {
    return new BadBackupError(`is damaged (${how}), so nothing was restored; use another copy`);
  }

  static tooNew(what: string): BadBackupError {
    return new BadBackupError(`comes from a newer Assay (${what}); upgrade Assay to restore it`);
  }
}
