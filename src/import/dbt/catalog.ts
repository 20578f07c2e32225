import { z } from "zod";
import type { ImportOptions } from "../format.js";
import type { InputFile } from "../input-file.js";
import type { Path } from "../places.js";
import { ifReadable } from "../shapes.js";
import {
  bodyOf,
  readArtifact,
  readSection,
  requiredText,
  requireSection,
  type Artifact,
} from "./artifact.js";

const rowCount = ifReadable(
  z.object({
    value: z.union([
      z.int().min(0),
      z
        .string()
        .regex(/^\d+(?:\.0+)?$/)
        .transform(Number),
    ]),
    // An adapter sets this to false where the number means nothing, as for a view.
    include: z.literal(true).nullish(),
  }),
);

const relation = z.object({
  metadata: ifReadable(z.object({ type: z.string() })),
  columns: z
    .record(
      z.string(),
      z.object({ name: requiredText, type: ifReadable(z.string()), index: ifReadable(z.number()) }),
    )
    .nullish(),
  // As BigQuery names it; Snowflake; and Redshift, Spark and Databricks.
  stats: ifReadable(z.object({ num_rows: rowCount, row_count: rowCount, rows: rowCount })),
});

/** A table or view as the warehouse describes it. */
export interface Relation {
  path: Path;
  isView: boolean;
  columns: { name: string; type?: string }[];
  rows: number | undefined;
}

export interface Catalog extends Artifact {
  /** By the id of the node. */
  relations: Map<string, Relation>;
}

export function readDbtCatalog(file: InputFile, options: ImportOptions): Catalog {
  requireSection(file, "nodes");
  const artifact = readArtifact(file, options);
  const relations = ["nodes", "sources"]
    .flatMap((section) => readSection(bodyOf(file), section, relation, artifact))
    .map(({ key, path, metadata, columns, stats }): [string, Relation] => [
      key,
      {
        path,
        isView: /view/i.test(metadata?.type ?? ""),
        columns: Object.values(columns ?? {}).sort((a, b) => (a.index ?? 0) - (b.index ?? 0)),
        rows: (stats?.num_rows ?? stats?.row_count ?? stats?.rows)?.value,
      },
    ]);
  return { ...artifact, relations: new Map(relations) };
}
