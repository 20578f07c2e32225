import { z } from "zod";
import { InputError, type Problem } from "../../model/errors.js";
import type { Instant } from "../../model/time.js";
import type { ImportOptions } from "../format.js";
import type { InputFile } from "../input-file.js";
import { locateIssues, placeIn, type Path } from "../places.js";
import { isRecord, requireTime } from "../values.js";

/** What all of dbt's files have in common. */
export interface Artifact {
  file: string;
  at: Instant;
  invocationId: string | undefined;
  /** Records that lack the shape dbt gives them. */
  invalid: Problem[];
}

export const requiredText = z.string({
  error: (issue) => (issue.input == null ? "is required" : "must be text"),
});
export const optionalText = requiredText.nullish();

export function bodyOf(file: InputFile): Record<string, unknown> {
  const value = file.documents[0]?.value;
  return isRecord(value) ? value : {};
}

export function metadataOf(file: InputFile): Record<string, unknown> {
  const { metadata } = bodyOf(file);
  return isRecord(metadata) ? metadata : {};
}

/** The kind that the file says it is, such as `manifest` or `run-results`. */
export function kindOf(file: InputFile): string | undefined {
  const version = metadataOf(file).dbt_schema_version;
  return typeof version === "string" ? /([\w-]+)\/v\d+/.exec(version)?.[1] : undefined;
}

export function readArtifact(file: InputFile, options: ImportOptions): Artifact {
  const { generated_at: generatedAt, invocation_id: invocationId } = metadataOf(file);
  const at =
    typeof generatedAt === "string"
      ? requireTime(generatedAt, options.timeZone, placeIn(file.name, ["metadata", "generated_at"]))
      : (options.at ?? file.origin.modifiedAt ?? options.now);
  return {
    file: file.name,
    at,
    invocationId: typeof invocationId === "string" && invocationId !== "" ? invocationId : undefined,
    invalid: [],
  };
}

/** Copies the schema's fields out of each record of a section, and notes the records that do not fit. */
export function readSection<Shape extends object>(
  body: Record<string, unknown>,
  section: string,
  schema: z.ZodType<Shape>,
  artifact: Artifact,
): (Shape & { key: string; path: Path })[] {
  const records = body[section] ?? {};
  if (typeof records !== "object")
    throw InputError.at(placeIn(artifact.file, [section]), "must hold records");
  // By key, so that a large file's records are parsed one at a time.
  return Object.keys(records).flatMap((key) => {
    const path = [section, Array.isArray(records) ? Number(key) : key];
    const { success, data, error } = schema.safeParse(Reflect.get(records, key));
    if (success) return [{ ...data, key, path }];
    artifact.invalid.push(...locateIssues(error, (inner) => placeIn(artifact.file, [...path, ...inner])));
    return [];
  });
}

export function requireSection(file: InputFile, section: string): void {
  if (bodyOf(file)[section] == null)
    throw InputError.at(placeIn(file.name, [section]), "is missing; have dbt write the file again");
}
