import { traitsOf } from "../model/check-types.js";
import type { Contents } from "../model/catalog/entry.js";
import { type Layout, nextMuteChange } from "../model/catalog/layout.js";
import { DEFAULT_THRESHOLD, type Settings } from "../model/catalog/settings.js";
import { versionAt } from "../model/catalog/timeline.js";
import type { Issue, Profile, Result } from "../model/facts.js";
import type { Check } from "../model/subjects.js";
import { DAY, type Instant } from "../model/time.js";
import type { Outcome } from "../model/vocabulary.js";
import { didNotRun, outcomeOf, worstOutcome } from "./result-score.js";

/** One asset at one time, with all that a model needs to score it. */
export interface AssetSnapshot {
  at: Instant;
  settings: Settings;
  layout: Layout;
  /** The asset's catalog over all time. */
  contents: Contents;
  /** By check number and oldest first: the latest results, and any earlier ones that may still be effective. */
  results: ByNumber<Result>;
  /** Present when the partial asked for that window. */
  decay?: DecayFacts;
  periods?: PeriodFacts;
}

/** All that a model reads of an issue. */
export type IssueSpan = Pick<Issue, "checkNo" | "openedAt" | "closedAt" | "status">;

export type ByNumber<Item> = readonly (readonly Item[] | undefined)[];

/** The stretch of an asset's past that a windowed model reads. It ends at the snapshot's time. */
export type Window =
  | { kind: "decay"; days: number }
  /** `starts` ascend, and each period runs up to the next start. */
  | { kind: "periods"; starts: readonly Instant[] };

/** What lies in `(at − days, at]`. Whether a check was scored in it follows from the snapshot's effective results. */
export interface DecayFacts {
  /** By check, oldest first: the results of some times, among them that of its lowest score outside settled issues. */
  worst: ByNumber<Result>;
  /** By check: those open at some moment of the window. One may close after the snapshot's time. */
  issues: ByNumber<IssueSpan>;
  /** By attribute, for those with a profile in the window. */
  profiles: readonly (ProfileSummary | undefined)[];
}

export interface ProfileSummary {
  /** The mean non-null percentage of the profiles that have rows and count their nulls. */
  nonNull: number | null;
  /** Up to two, oldest first. */
  last: readonly Profile[];
}

export interface PeriodFacts {
  /** By check: at least one time in each period in which it has a result other than SKIPPED, up to the snapshot's time. */
  ranAt: ByNumber<Instant>;
  /** By check: those open or closing at some moment of the periods. One may close after the snapshot's time. */
  issues: ByNumber<IssueSpan>;
}

export type ResultScorer = (result: Result) => number | null;

/** The results of a check's latest time that has a score and at which no segment was ERROR or SKIPPED. */
export function effectiveResults(
  snapshot: AssetSnapshot,
  check: Check,
  score: ResultScorer,
): readonly Result[] {
  let earlier = snapshot.results[check.no] ?? [];
  while (earlier.length > 0) {
    const results = atLastTime(earlier);
    if (!results.some(didNotRun) && results.some((result) => score(result) !== null)) return results;
    earlier = earlier.slice(0, -results.length);
  }
  return earlier;
}

/** The results of a check's latest time, whatever they say: one for each segment. */
export function latestResults(snapshot: AssetSnapshot, check: Check): readonly Result[] {
  return atLastTime(snapshot.results[check.no] ?? []);
}

export function latestOutcome(snapshot: AssetSnapshot, check: Check): Outcome | null {
  return worstOutcome(
    latestResults(snapshot, check).map((result) => outcomeAsJudged(snapshot.contents, result)),
  );
}

/** A result's outcome under the type and threshold that its check had at the result's time. */
export function outcomeAsJudged(contents: Contents, result: Result): Outcome | null {
  return result.outcome ?? outcomeOf(result, checkThen(contents, result));
}

function checkThen(contents: Contents, result: Result): Pick<Check, "skipsNulls" | "threshold"> {
  const check = contents.checks[result.checkNo];
  const version = check && versionAt(check.versions, result.at);
  return {
    skipsNulls: traitsOf(version?.type ?? check?.key ?? "").skipsNulls,
    threshold: version?.threshold ?? DEFAULT_THRESHOLD,
  };
}

/** The first moment at which a result is too old. */
export function expiryOf(result: Result, { maxResultAgeDays }: Settings): Instant {
  return maxResultAgeDays === null ? Infinity : result.at + maxResultAgeDays * DAY + 1;
}

/** The first moment at which the clock alone could change a score taken from this snapshot. */
export function nextExpiryOf(snapshot: AssetSnapshot): Instant {
  const muteChange = nextMuteChange(snapshot.contents, snapshot.at);
  if (snapshot.settings.maxResultAgeDays === null) return muteChange;
  return snapshot.results
    .flatMap((results) => results ?? [])
    .map((result) => expiryOf(result, snapshot.settings))
    .reduce((first, expiry) => (expiry > snapshot.at ? Math.min(first, expiry) : first), muteChange);
}

function atLastTime(results: readonly Result[]): readonly Result[] {
  const at = results.at(-1)?.at;
  return results[0]?.at === at ? results : results.filter((result) => result.at === at);
}
