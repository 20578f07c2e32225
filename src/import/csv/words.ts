import { DIMENSIONS, type Dimension, type Outcome } from "../../model/vocabulary.js";
import { looseName } from "../values.js";

const OUTCOMES = byWord<Outcome>({
  PASS: "pass passed passing ok okay success successful succeeded green ✅ ✓ ✔ ☑ 🟢",
  WARN: "warn warned warning amber yellow ⚠ 🟡 🟠",
  FAIL: "fail failed failing failure notok nok ko notpassed unsuccessful red ❌ ✗ ✘ ✖ 🔴",
  ERROR: "error errored",
  SKIPPED: "skip skipped notrun",
});

const ANSWERS = byWord({ yes: "true yes y t wahr ja vrai oui", no: "false no n f falsch nein faux non" });

const OTHER_DIMENSION_NAMES = byWord<Dimension>({
  COMPLETENESS: "complete missingness nulls",
  UNIQUENESS: "unique duplicates duplication",
  VALIDITY: "valid",
  CONFORMITY: "conformance format schema",
  ACCURACY: "accurate correctness",
  CONSISTENCY: "consistent integrity referentialintegrity reconciliation",
  TIMELINESS: "timely freshness currency currentness recency latency staleness",
  VOLUMETRICS: "volume volumetric rowcount",
  UNCATEGORIZED: "uncategorised",
});

function byWord<Meaning extends string>(words: Partial<Record<Meaning, string>>): Map<string, Meaning> {
  const lists = Object.entries(words) as [Meaning, string][];
  return new Map(lists.flatMap(([meaning, list]) => list.split(" ").map((word) => [word, meaning])));
}

/** Reports often put a sign such as ✅ beside the word, or in its place. */
function wordOf(text: string): string {
  const word = looseName(text.normalize("NFKC")).replace(/\uFE0F|[.!]$/g, "");
  return word.replace(/\p{So}/gu, "") || word;
}

export function answerNamed(text: string): boolean | undefined {
  const answer = ANSWERS.get(wordOf(text));
  return answer && answer === "yes";
}

/** In a column that asks whether the check failed, yes is a failure, and a tick could be either. */
export function outcomeNamed(text: string, yesIsFailure = false): Outcome | undefined {
  const word = wordOf(text);
  const answer = answerNamed(text);
  if (answer !== undefined) return answer === yesIsFailure ? "FAIL" : "PASS";
  return yesIsFailure && /^\p{So}/u.test(word) ? undefined : OUTCOMES.get(word);
}

export function dimensionNamed(text: string): Dimension | undefined {
  const word = wordOf(text).replace(/^data/, "");
  return DIMENSIONS.find((dimension) => dimension.toLowerCase() === word) ?? OTHER_DIMENSION_NAMES.get(word);
}
