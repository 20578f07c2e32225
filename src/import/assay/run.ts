import { runSchema, type RunInput } from "../../model/input/run.js";
import { formatInstant } from "../../model/time.js";
import { conform } from "../conform.js";
import { FACT_LISTS, locateFacts, type FactPlaces } from "../fact-lists.js";
import { noDiagnostics, type Batch, type ImportOptions } from "../format.js";
import type { InputFile } from "../input-file.js";
import type { Locate, Path } from "../places.js";
import { digest, isRecord, qualify } from "../values.js";
import type { ParsedDocument } from "../yaml-documents.js";
import { completeFact } from "./facts.js";

/** The fields that hold an asset's id, which `--prefix` completes. */
const ASSET_ID =
  /^(results|profiles)\.asset$|^observed\.(pipelines\.(inputs|outputs)|assets\.(id|upstream|.*\.alsoChecks)|groups\.(assets|addAssets|removeAssets|attributes))$/;

/** Only normalizes the spelling of the run. `planImport` validates it, as for every format. */
export function readRun({ value, locate }: ParsedDocument, file: InputFile, options: ImportOptions): Batch {
  const diagnostics = noDiagnostics();
  const unknownFields = new Set<string>();
  const run = conform(runSchema, value, {
    timeZone: options.timeZone,
    onUnknownKey(path) {
      if (unknownFields.has(fieldAt(path))) return;
      unknownFields.add(fieldAt(path));
      diagnostics.warnings.push({
        path: locate(path),
        message: "is not a field, and is ignored wherever it occurs",
      });
    },
    rewriteText: (text, path) =>
      options.prefix && ASSET_ID.test(fieldAt(path))
        ? text.replace(/^[^#]+/, (id) => qualify(id, options.prefix))
        : text,
  }) as Record<string, unknown>;

  const places: FactPlaces = {};
  for (const list of FACT_LISTS) {
    const facts = run[list];
    if (!Array.isArray(facts)) continue;
    const kept: Locate[] = [];
    run[list] = facts.filter((fact: unknown, index) => {
      const place: Locate = (path) => locate([list, index, ...path]);
      if (isRecord(fact) && !completeFact(list, fact, place, diagnostics, options)) return false;
      kept.push(place);
      return true;
    });
    places[list] = kept;
  }
  run.source = options.source ?? run.source;
  identify(run, file, options);
  return { ...diagnostics, file: file.name, run: run as RunInput, locate: locateFacts(places, locate) };
}

function fieldAt(path: Path): string {
  return path.filter((step) => typeof step === "string").join(".");
}

/** Fills in the run's time and id. The time is part of a made-up id only where some fact takes it as its own. */
function identify(run: Record<string, unknown>, file: InputFile, options: ImportOptions): void {
  const content = run.id == null ? JSON.stringify(run) : "";
  // Standard input has no time. Under an id of its own the server's default holds, so that a repeat changes nothing.
  const time = options.at ?? file.origin.modifiedAt ?? (run.id == null ? options.now : undefined);
  if (time !== undefined) run.at ??= formatInstant(time);

  const selfDated =
    run.observed == null &&
    FACT_LISTS.flatMap((list) => run[list] ?? []).every(
      (fact) => isRecord(fact) && (fact.at ?? fact.finishedAt) != null,
    );
  run.id ??= `import:${digest(selfDated ? content : content + JSON.stringify(run.at))}`;
}
