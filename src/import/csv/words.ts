import { DIMENSIONS, type Dimension, type Outcome } from "../../model/vocabulary.js";
import { looseName } from "../values.js";

const OUTCOME_WORDS: Record<Outcome, string[]> = {
  PASS: ["pass", "passed", "passing", "ok", "success", "successful", "succeeded", "true", "yes"],
  WARN: ["warn", "warned", "warning"],
  FAIL: ["fail", "failed", "failing", "failure", "notok", "nok", "false", "no"],
  ERROR: ["error", "errored"],
  SKIPPED: ["skip", "skipped", "notrun"],
};

const OUTCOMES = new Map(
  Object.entries(OUTCOME_WORDS).flatMap(([outcome, words]) =>
    words.map((word) => [word, outcome as Outcome]),
  ),
);

/** Reports often put a sign such as ✅ beside the word. */
export function outcomeNamed(text: string): Outcome | undefined {
  return OUTCOMES.get(looseName(text).replace(/[\p{So}\uFE0F]/gu, ""));
}

export function dimensionNamed(text: string): Dimension | undefined {
  const word = looseName(text);
  return DIMENSIONS.find((dimension) => dimension.toLowerCase() === word);
}
