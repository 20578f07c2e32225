import { OUTCOMES, PIPELINE_RUN_STATUSES } from "../../model/vocabulary.js";
import type { FactList } from "../fact-lists.js";
import type { ImportOptions, Diagnostics } from "../format.js";
import type { Locate } from "../places.js";
import { looseName, qualify } from "../values.js";

type Fact = Record<string, unknown>;

/** The field that says how something went, with its values and the other words that people use for them. */
interface Verdict {
  field: string;
  values: readonly string[];
  synonyms: Map<string, string>;
}

const VERDICTS: Partial<Record<FactList, Verdict>> = {
  results: {
    field: "outcome",
    values: OUTCOMES,
    synonyms: new Map(Object.entries({ passed: "PASS", warning: "WARN", failed: "FAIL", skip: "SKIPPED" })),
  },
  pipelineRuns: {
    field: "status",
    values: PIPELINE_RUN_STATUSES,
    synonyms: new Map(
      Object.entries({
        success: "SUCCEEDED",
        successful: "SUCCEEDED",
        fail: "FAILED",
        failure: "FAILED",
        error: "FAILED",
        canceled: "CANCELLED",
      }),
    ),
  },
};

/** Applies the options to a fact, and says whether to keep it. */
export function completeFact(
  list: FactList,
  fact: Fact,
  place: Locate,
  diagnostics: Diagnostics,
  options: ImportOptions,
): boolean {
  const verdict = VERDICTS[list];
  if (verdict && !respellVerdict(verdict, fact, place, diagnostics)) return false;
  if (options.asset && list !== "pipelineRuns") fact.asset ??= qualify(options.asset, options.prefix);
  if (!options.exceptions) {
    if (Array.isArray(fact.exceptions) && fact.exceptions.length > 0) {
      diagnostics.leftOut.push({
        path: place(["exceptions"]),
        message: "failing records are kept only with --exceptions",
      });
    }
    delete fact.exceptions;
  }
  return true;
}

function respellVerdict(
  { field, values, synonyms }: Verdict,
  fact: Fact,
  place: Locate,
  diagnostics: Diagnostics,
): boolean {
  const written = fact[field];
  if (typeof written !== "string") return true;
  const word = looseName(written);
  fact[field] = values.find((value) => looseName(value) === word) ?? synonyms.get(word);
  if (fact[field] !== undefined || written.trim() === "") return true;
  diagnostics.leftOut.push({ path: place([]), message: `its ${field} is unknown` });
  diagnostics.warnings.push({
    path: place([field]),
    message: `unknown ${field} "${written}"; use one of ${values.join(", ")}`,
  });
  return false;
}
