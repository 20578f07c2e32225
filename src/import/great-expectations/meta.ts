import { z } from "zod";
import { isPresent } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { json } from "../../model/input/fields.js";
import { formatInstant, type Instant } from "../../model/time.js";
import type { Diagnostics, ImportOptions } from "../format.js";
import { ifReadable } from "../shapes.js";
import { parseTime, qualify, requireTime } from "../values.js";
import type { ParsedDocument } from "../yaml-documents.js";

const label = ifReadable(z.string().regex(/\S/));

const batch = ifReadable(
  z.object({
    schema_name: label,
    table_name: label,
    schema: label,
    table: label,
    data_asset_name: label,
    path: label,
    datasource_name: label,
    datasource: label,
    query: label,
    batch_identifiers: ifReadable(z.record(z.string(), json)),
  }),
);

const metaSchema = z.object({
  run_id: ifReadable(z.union([z.string().regex(/\S/), z.object({ run_name: label, run_time: label })])),
  validation_time: label,
  expectation_suite_name: label,
  batch_markers: ifReadable(z.object({ pandas_data_fingerprint: label })),
  active_batch_definition: batch,
  batch_spec: batch,
  // Before 0.13
  batch_kwargs: batch,
  data_asset_name: label,
});

type Meta = z.output<typeof metaSchema>;

/** What a suite's `meta` says of the validation. Any of it can be absent. */
interface Validation {
  asset: string;
  origin: string | undefined;
  suite: string | undefined;
  /** What tells the batch from others of its asset. */
  batch: unknown;
  runId: string | undefined;
  runAt: Instant | undefined;
  at: Instant | undefined;
}

export function readMeta(
  { value, locate }: ParsedDocument,
  options: ImportOptions,
  diagnostics: Diagnostics,
): Validation {
  const meta = metaSchema.safeParse(value).data ?? {};
  const asset = assetOf(meta) ?? options.asset;
  if (asset === undefined)
    throw InputError.at(locate([]), "names no table or data asset; give one with --asset");

  const timeOf = (text: string | undefined, path: string[]): Instant | undefined => {
    const time = text === undefined ? undefined : requireTime(text, options.timeZone, locate(path));
    if (time === undefined || time >= 0) return time;
    diagnostics.warnings.push({
      path: locate(path),
      message: "is before 1970, and was ignored; --at gives a time",
    });
    return undefined;
  };
  const run = meta.run_id;
  const runAt =
    typeof run === "string"
      ? parseTime(run, options.timeZone)
      : timeOf(run?.run_time, ["run_id", "run_time"]);
  const at = timeOf(meta.validation_time, ["validation_time"]) ?? runAt;
  // A run's name alone is reused, night after night.
  const runId =
    typeof run === "string"
      ? run
      : runAt === undefined
        ? undefined
        : joined([run?.run_name, formatInstant(runAt)], ":");
  return {
    asset: qualify(asset, options.prefix),
    origin: meta.active_batch_definition?.datasource_name ?? meta.batch_kwargs?.datasource,
    suite: meta.expectation_suite_name,
    batch: batchOf(meta),
    runId,
    runAt,
    at,
  };
}

function batchOf(meta: Meta): unknown {
  const { active_batch_definition: definition, batch_spec: spec = meta.batch_kwargs } = meta;
  const identifiers = { ...definition?.batch_identifiers, dataframe: undefined };
  const path = spec?.path?.split("?")[0];
  // Data frames that nobody labelled differ only in their contents.
  const labelled = path !== undefined || Object.values(identifiers).some(isPresent);
  const contents = labelled ? undefined : meta.batch_markers?.pandas_data_fingerprint;
  return [definition?.data_asset_name, identifiers, spec?.batch_identifiers, path, spec?.query, contents];
}

/** The names that Great Expectations and its templates give to data that nobody named. */
const PLACEHOLDER = /^(?:#ephemeral_|<.*>$)/;

function assetOf(meta: Meta): string | undefined {
  const { batch_spec: spec, batch_kwargs: kwargs } = meta;
  const path = spec?.path ?? kwargs?.path;
  return [
    spec?.table_name && joined([spec.schema_name, spec.table_name], "."),
    meta.active_batch_definition?.data_asset_name,
    kwargs?.table && joined([kwargs.schema, kwargs.table], "."),
    spec?.data_asset_name,
    kwargs?.data_asset_name,
    meta.data_asset_name,
    path && fileStem(path),
  ].find((name) => name && !PLACEHOLDER.test(name));
}

function joined(parts: (string | undefined)[], separator: string): string {
  return parts.filter(Boolean).join(separator);
}

/** The rest of a path differs between machines, and a URL can hold a signature. */
function fileStem(path: string): string | undefined {
  return path.split("?")[0]?.split(/[\\/]/).findLast(Boolean)?.split(".")[0];
}
