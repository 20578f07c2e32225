import { createHash } from "node:crypto";
import { z } from "zod";
import { groupBy } from "../../model/collections.js";
import type { ImportOptions } from "../format.js";
import type { InputFile } from "../input-file.js";
import type { Path } from "../places.js";
import { ifReadable } from "../shapes.js";
import { isRecord } from "../values.js";
import {
  bodyOf,
  metadataOf,
  optionalText,
  readArtifact,
  readSection,
  requiredText,
  requireSection,
  type Artifact,
} from "./artifact.js";

const texts = z.union([z.array(z.string()), z.string().transform((text) => [text])]);
const meta = ifReadable(
  z.object({ owner: z.unknown().optional(), domain: ifReadable(texts), assay: z.unknown().optional() }),
);
const labels = { meta, tags: ifReadable(texts) };
const limit = ifReadable(z.object({ count: z.number(), period: ifReadable(z.string()) }));
const freshness = ifReadable(
  z.object({ warn_after: limit, error_after: limit, filter: ifReadable(z.string()) }),
);
const someText = ifReadable(z.string());

const column = z.object({
  ...labels,
  name: someText,
  data_type: someText,
  quote: ifReadable(z.boolean()),
  config: ifReadable(z.object(labels)),
});

/** The fields Assay uses, of any kind of node. Macros and the SQL of models, which are most of a file, go. */
const node = z.object({
  ...labels,
  resource_type: someText,
  name: requiredText,
  package_name: someText,
  original_file_path: someText,
  database: optionalText,
  schema: optionalText,
  alias: optionalText,
  identifier: optionalText,
  version: ifReadable(z.union([z.string(), z.number()])),
  group: someText,
  depends_on: z.object({ nodes: z.array(requiredText).nullish() }).nullish(),
  columns: ifReadable(z.record(z.string(), column)),
  config: ifReadable(
    z.object({
      ...labels,
      enabled: ifReadable(z.boolean()),
      materialized: someText,
      group: someText,
      severity: someText,
      where: someText,
      limit: ifReadable(z.union([z.string(), z.number()])),
      fail_calc: someText,
      warn_if: someText,
      error_if: someText,
      store_failures: ifReadable(z.boolean()),
      freshness,
    }),
  ),
  // Sources
  source_name: someText,
  source_meta: meta,
  loaded_at_field: someText,
  freshness,
  // Exposures
  type: someText,
  label: someText,
  owner: z.unknown().optional(),
  // Tests
  checksum: ifReadable(
    z.union([z.string(), z.object({ checksum: z.string() }).transform(({ checksum }) => checksum)]),
  ),
  description: someText,
  compiled_code: someText,
  // Its name before dbt 1.3
  compiled_sql: someText,
  relation_name: someText,
  model: someText,
  attached_node: someText,
  column_name: someText,
  file_key_name: someText,
  test_metadata: ifReadable(
    z.object({
      name: z.string(),
      namespace: someText,
      kwargs: ifReadable(z.looseObject({ model: someText, column_name: someText })),
    }),
  ),
});

export type Column = z.output<typeof column>;

export interface Node extends z.output<typeof node> {
  id: string;
  /** `model`, `test`, `source` and so on. */
  kind: string;
  package: string;
  path: Path;
}

export interface Manifest extends Artifact {
  project: string;
  /** In order of id. */
  nodes: Map<string, Node>;
  disabledIds: string[];
  groupOwners: Map<string, unknown>;
}

export function readManifest(file: InputFile, options: ImportOptions): Manifest {
  requireSection(file, "nodes");
  const artifact = readArtifact(file, options);
  const body = bodyOf(file);
  const nodes = ["nodes", "sources", "exposures", "unit_tests"]
    .flatMap((section) => readSection(body, section, node, artifact))
    .map(({ key, compiled_code: code, compiled_sql: oldCode, ...fields }): Node => {
      const [kind = "", packageName = ""] = key.split(".");
      return {
        ...fields,
        id: key,
        compiled_code: kind === "test" ? (code ?? oldCode) : undefined,
        kind: fields.resource_type ?? kind,
        package: fields.package_name ?? packageName,
      };
    })
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  const groups = readSection(body, "groups", node, artifact);
  return {
    ...artifact,
    project: projectOf(metadataOf(file), nodes),
    nodes: new Map(nodes.map((each) => [each.id, each])),
    disabledIds: isRecord(body.disabled) ? Object.keys(body.disabled) : [],
    groupOwners: new Map(groups.map(({ name, owner }) => [name, owner])),
  };
}

function projectOf(metadata: Record<string, unknown>, nodes: Node[]): string {
  if (typeof metadata.project_name === "string") return metadata.project_name;
  const largestFirst = [...groupBy(nodes, (each) => each.package)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name]) => name);
  const named = largestFirst.find(
    (name) => createHash("md5").update(name).digest("hex") === metadata.project_id,
  );
  return named ?? largestFirst[0] ?? "project";
}

export function parentIdsOf({ depends_on: dependsOn }: Node): string[] {
  return [...new Set(dependsOn?.nodes)].sort();
}

export function isEphemeral({ config }: Node): boolean {
  return config?.materialized === "ephemeral";
}
