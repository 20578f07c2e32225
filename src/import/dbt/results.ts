import { z } from "zod";
import { fold } from "../../model/ids.js";
import type { Instant } from "../../model/time.js";
import type { ImportOptions } from "../format.js";
import type { InputFile } from "../input-file.js";
import { placeIn, type Path } from "../places.js";
import { ifReadable } from "../shapes.js";
import { digest, isRecord, parseTime } from "../values.js";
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

const result = z.object({
  unique_id: requiredText,
  status: requiredText,
  timing: z
    .array(z.object({ name: optionalText, started_at: ifReadable(z.string()), completed_at: optionalText }))
    .nullish(),
  failures: z.number("must be a number").nullish(),
  message: ifReadable(z.union([z.string(), z.number()])),
  adapter_response: ifReadable(z.object({ rows_affected: z.int().min(0), code: ifReadable(z.string()) })),
  compiled_code: ifReadable(z.string()),
  relation_name: ifReadable(z.string()),
  // Freshness
  error: ifReadable(z.string()),
  max_loaded_at: ifReadable(z.string()),
  max_loaded_at_time_ago_in_s: ifReadable(z.number()),
});

export interface NodeResult {
  id: string;
  path: Path;
  status: string;
  at: Instant;
  /** A test's failures, or the age of a source's newest row in seconds. */
  value: number | undefined;
  message: string | undefined;
  /** Absent where the adapter reports none, or -1 as it does for a view. */
  rowsAffected: number | undefined;
  /** The statement that filled the table reported no rows. */
  wroteNoRows?: true;
}

/** A run_results.json or a sources.json. */
export interface Results extends Artifact {
  isFreshness: boolean;
  command: string | undefined;
  /** The invocation had `--empty`. */
  empty: boolean;
  startedAt: Instant | undefined;
  results: NodeResult[];
  /** The invocation had `--store-failures`. */
  storeFailures: boolean;
  /** By a test's id, from dbt 1.7 on. They are kept apart from `results`, of which a run's id may be made. */
  compiledTests: Map<string, { code?: string; relation?: string }>;
}

/** Statements whose count is of rows. For others, such as Snowflake's `SUCCESS`, it is of something else. */
const WRITING_CODES = new Set(["SELECT", "INSERT", "CREATE TABLE"]);

export function readResults(file: InputFile, isFreshness: boolean, options: ImportOptions): Results {
  requireSection(file, "results");
  const artifact = readArtifact(file, options);
  const body = bodyOf(file);
  const records = readSection(body, "results", result, artifact);
  const results = records.flatMap((record): NodeResult[] => {
    const { unique_id: id, path, status, timing } = record;
    const finished = timing?.findLast(({ name }) => name === "execute")?.completed_at;
    const at = finished ? parseTime(finished, options.timeZone) : artifact.at;
    const rowsAffected = record.adapter_response?.rows_affected;
    const wroteNoRows =
      (rowsAffected === 0 && WRITING_CODES.has(record.adapter_response?.code ?? "")) || undefined;
    if (at !== undefined)
      return [{ id, path, status: fold(status), at, rowsAffected, wroteNoRows, ...toolResultOf(record) }];
    artifact.invalid.push({
      path: placeIn(file.name, [...path, "timing"]),
      message: "completed_at must be a time",
    });
    return [];
  });
  const { which: command, empty, store_failures: storeFailures } = isRecord(body.args) ? body.args : {};
  return {
    ...artifact,
    isFreshness,
    command: typeof command === "string" ? command : undefined,
    empty: empty === true,
    startedAt: startOf(file, records, artifact, options),
    results,
    storeFailures: storeFailures === true,
    compiledTests: new Map(
      records
        .filter(({ unique_id: id }) => id.startsWith("test."))
        .map((test) => [test.unique_id, { code: test.compiled_code, relation: test.relation_name }]),
    ),
  };
}

/** These commands report `success` for every node that they compile or copy. */
const IDLE_COMMANDS = new Set(["generate", "compile", "show", "clone"]);

/** Why none of the file's results says anything of the data, if that is so. */
export function reasonToIgnore({ command = "", empty }: Results): string | undefined {
  if (IDLE_COMMANDS.has(command)) return `dbt's ${command} command runs no test and builds nothing`;
  return empty ? "with --empty, dbt builds and tests tables of no rows" : undefined;
}

/** dbt's id for the invocation, or one made from the file's content. */
export function invocationOf({ invocationId, at, results }: Results, source: string): string {
  return invocationId ?? `${source}:${digest(JSON.stringify([at, results]))}`;
}

/** Older versions of dbt record only how long they ran. */
function startOf(
  file: InputFile,
  records: z.output<typeof result>[],
  { at }: Artifact,
  { timeZone }: ImportOptions,
): Instant | undefined {
  const { invocation_started_at: started, dbt_version: version } = metadataOf(file);
  const seconds = bodyOf(file).elapsed_time;
  if (typeof started === "string") return parseTime(started, timeZone);
  // Fusion's elapsed time is the sum over its nodes, which run side by side.
  if (typeof version === "string" && parseInt(version, 10) >= 2) {
    const starts = records
      .flatMap(({ timing }) => timing ?? [])
      .flatMap((step) => parseTime(step.started_at ?? "", timeZone) ?? []);
    return starts.length > 0 ? starts.reduce((a, b) => Math.min(a, b)) : undefined;
  }
  return typeof seconds === "number" ? at - Math.round(seconds * 1000) : undefined;
}

function toolResultOf(record: z.output<typeof result>): Pick<NodeResult, "value" | "message"> {
  const { message, failures, error, max_loaded_at: loadedAt } = record;
  // dbt dates an empty source to the year 1, which is no age to chart.
  if (loadedAt?.startsWith("0001-")) return { value: undefined, message: "No row has a load time" };
  if (loadedAt) return { value: record.max_loaded_at_time_ago_in_s, message: `Last loaded at ${loadedAt}` };
  // Before dbt 0.20 the number of failures was the message.
  if (typeof message === "number") return { value: failures ?? message, message: undefined };
  return { value: failures ?? undefined, message: message ?? error };
}
