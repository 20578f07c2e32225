import { runSchema, type RunInput } from "../../model/input/run.js";
import { formatInstant } from "../../model/time.js";
import { OUTCOMES, type Outcome } from "../../model/vocabulary.js";
import { conform } from "../conform.js";
import { noRemarks, type Batch, type ImportOptions, type Remarks } from "../format.js";
import type { InputFile } from "../input-file.js";
import { locateResults, type Locate, type Path } from "../places.js";
import { digest, isRecord, looseName, qualify } from "../values.js";
import type { ParsedDocument } from "../yaml-documents.js";

const OUTCOME_WORDS = new Map<string, Outcome>([
  ...OUTCOMES.map((outcome) => [looseName(outcome), outcome] as const),
  ["passed", "PASS"],
  ["warning", "WARN"],
  ["failed", "FAIL"],
  ["skip", "SKIPPED"],
]);

/** The fields that hold an asset's id, which `--prefix` completes. */
const ASSET_ID =
  /^results\.asset$|^observed\.(assets\.(id|upstream|.*\.alsoChecks)|groups\.(assets|addAssets|removeAssets|attributes))$/;

/** The run is only respelt here. Like every format's, it is validated by the plan. */
export function readRun({ value, locate }: ParsedDocument, file: InputFile, options: ImportOptions): Batch {
  const remarks = noRemarks();
  const unknownFields = new Set<string>();
  const run = conform(runSchema, value, {
    timeZone: options.timeZone,
    onUnknownKey(path) {
      if (unknownFields.has(fieldAt(path))) return;
      unknownFields.add(fieldAt(path));
      remarks.warnings.push({
        path: locate(path),
        message: "is not a field, and is ignored wherever it occurs",
      });
    },
    rewriteText: (text, path) =>
      options.prefix && ASSET_ID.test(fieldAt(path))
        ? text.replace(/^[^#]+/, (id) => qualify(id, options.prefix))
        : text,
  }) as Record<string, unknown>;

  const places: Locate[] = [];
  if (Array.isArray(run.results)) {
    run.results = run.results.flatMap((result: unknown, index) => {
      const place: Locate = (path) => locate(["results", index, ...path]);
      if (isRecord(result) && !completeResult(result, place, remarks, options)) return [];
      places.push(place);
      return [result];
    });
  }
  run.source = options.source ?? run.source;
  identify(run, file, options);
  return { ...remarks, file: file.name, run: run as RunInput, locate: locateResults(places, locate) };
}

function fieldAt(path: Path): string {
  return path.filter((step) => typeof step === "string").join(".");
}

/** Applies the options to a result, and says whether to keep it. */
function completeResult(
  result: Record<string, unknown>,
  place: Locate,
  remarks: Remarks,
  options: ImportOptions,
): boolean {
  if (typeof result.outcome === "string" && result.outcome.trim() === "") delete result.outcome;
  if (typeof result.outcome === "string") {
    const outcome = OUTCOME_WORDS.get(looseName(result.outcome));
    if (!outcome) {
      const message = `unknown outcome "${result.outcome}"; use one of ${OUTCOMES.join(", ")}`;
      remarks.leftOut.push({ path: place([]), message: "its outcome is unknown" });
      remarks.warnings.push({ path: place(["outcome"]), message });
      return false;
    }
    result.outcome = outcome;
  }
  if (options.asset) result.asset ??= qualify(options.asset, options.prefix);
  if (!options.exceptions) {
    if (Array.isArray(result.exceptions) && result.exceptions.length > 0) {
      remarks.leftOut.push({
        path: place(["exceptions"]),
        message: "failing records are kept only with --exceptions",
      });
    }
    delete result.exceptions;
  }
  return true;
}

/** Fills in the run's time and id. The time is part of a made-up id only where some fact takes it as its own. */
function identify(run: Record<string, unknown>, file: InputFile, options: ImportOptions): void {
  const content = JSON.stringify(run);
  // Standard input has no time. Under an id of its own the server's default holds, so that a repeat changes nothing.
  const time = options.at ?? file.origin.modifiedAt ?? (run.id == null ? options.now : undefined);
  if (time !== undefined) run.at ??= formatInstant(time);

  const selfDated =
    run.observed == null &&
    Array.isArray(run.results) &&
    run.results.every((result) => isRecord(result) && result.at != null);
  run.id ??= `import:${digest(selfDated ? content : content + JSON.stringify(run.at))}`;
}
