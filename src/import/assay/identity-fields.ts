import type { Problem } from "../../model/errors.js";
import type { RunInput } from "../../model/input/run.js";
import type { Locate } from "../places.js";
import { forEachRepeat } from "../repeated-results.js";
import { isRecord } from "../values.js";

const FIELDS = ["suite", "origin", "batch"] as const;

/**
 * A script may use these common words for notes of its own, which must not retire, double or pool its checks.
 * They count in a run that has a fingerprint, or whose results they tell apart.
 */
export function dropIncidentalFields(run: RunInput, locate: Locate): Problem[] {
  const results = Array.isArray(run.results) ? run.results : [];
  if (!results.every(isRecord) || results.some((result) => result.fingerprint != null)) return [];
  const used = FIELDS.filter((field) => results.some((result) => result[field] != null));
  if (used.length === 0) return [];

  const plain = results.map((result) => {
    const copy = { ...result };
    for (const field of used) Reflect.deleteProperty(copy, field);
    return copy;
  });
  const repeats: number[] = [];
  forEachRepeat({ ...run, results: plain }, (index) => repeats.push(index));
  if (repeats.length > 0) return [];

  run.results = plain;
  return used.map((field) => ({
    path: locate(["results", results.findIndex((result) => result[field] != null), field]),
    message: "is ignored, as no result of the run has a fingerprint",
  }));
}
