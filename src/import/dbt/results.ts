import { z } from "zod";
import { fold } from "../../model/ids.js";
import type { Instant } from "../../model/time.js";
import type { ImportOptions } from "../format.js";
import type { InputFile } from "../input-file.js";
import { placeIn, type Path } from "../places.js";
import { isRecord, parseTime } from "../values.js";
import {
  bodyOf,
  ifReadable,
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
  timing: z.array(z.object({ name: optionalText, completed_at: optionalText })).nullish(),
  failures: z.number("must be a number").nullish(),
  message: ifReadable(z.union([z.string(), z.number()])),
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
}

/** A run_results.json or a sources.json. */
export interface Results extends Artifact {
  isFreshness: boolean;
  command: string | undefined;
  results: NodeResult[];
}

export function readResults(file: InputFile, isFreshness: boolean, options: ImportOptions): Results {
  requireSection(file, "results");
  const artifact = readArtifact(file, options);
  const body = bodyOf(file);
  const results = readSection(body, "results", result, artifact).flatMap((record): NodeResult[] => {
    const { unique_id: id, path, status, timing } = record;
    const finished = timing?.find(({ name }) => name === "execute")?.completed_at;
    const at = finished ? parseTime(finished, options.timeZone) : artifact.at;
    if (at !== undefined) return [{ id, path, status: fold(status), at, ...findingOf(record) }];
    artifact.invalid.push({
      path: placeIn(file.name, [...path, "timing"]),
      message: "completed_at must be a time",
    });
    return [];
  });
  const command = isRecord(body.args) ? body.args.which : undefined;
  return { ...artifact, isFreshness, command: typeof command === "string" ? command : undefined, results };
}

function findingOf(record: z.output<typeof result>): Pick<NodeResult, "value" | "message"> {
  const { message, failures, error, max_loaded_at: loadedAt } = record;
  // dbt dates an empty source to the year 1, which is no age to chart.
  if (loadedAt?.startsWith("0001-")) return { value: undefined, message: "No row has a load time" };
  if (loadedAt) return { value: record.max_loaded_at_time_ago_in_s, message: `Last loaded at ${loadedAt}` };
  // Before dbt 0.20 the number of failures was the message.
  if (typeof message === "number") return { value: failures ?? message, message: undefined };
  return { value: failures ?? undefined, message: message ?? error };
}
