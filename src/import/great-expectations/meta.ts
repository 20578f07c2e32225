import { z } from "zod";
import { InputError } from "../../model/errors.js";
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
  }),
);

const metaSchema = z.object({
  run_id: ifReadable(z.union([z.string().regex(/\S/), z.object({ run_name: label, run_time: label })])),
  validation_time: label,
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
  return { asset: qualify(asset, options.prefix), runId, runAt, at };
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
