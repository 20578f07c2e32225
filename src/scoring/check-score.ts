import { isPresent, sum } from "../model/collections.js";
import type { Check } from "../model/subjects.js";
import { scoreResult, usualJudging } from "./result-score.js";
import { expiryOf, type ResultScorer, type Sheet, standingResults } from "./sheet.js";
import { leaf, type Step, unscored } from "./step.js";

export function usualScorer(sheet: Sheet, check: Check): ResultScorer {
  const judging = usualJudging(check);
  return (result) => scoreResult(result, judging, sheet.settings);
}

/** A check scores as its latest scored result does, or as the plain mean of that time's segments. */
export function scoreCheck(sheet: Sheet, check: Check, score = usualScorer(sheet, check)): Step {
  const results = standingResults(sheet, check, score);
  const [first] = results;
  if (!first) return unscored(check, "NO_RESULTS");
  if (expiryOf(first, sheet.settings) <= sheet.at) return unscored(check, "EXPIRED");
  const scores = results.map(score).filter(isPresent);
  return leaf(check, sum(scores, (value) => value) / scores.length, results);
}
